/* Serves as many requests as each line of its input says, and leaks a little in each. */
#include "../../flow/Inputs/flow.h"

#include <stdio.h>
#include <stdlib.h>

struct session {
    char bytes[200];
};

static void (*volatile release)(void *);
static void *volatile kept;

KEPT void handle(void)
{
    release(malloc(5000));
}

KEPT void forget(void)
{
    struct session *session = malloc(sizeof *session);
    kept = session;
}

int main(void)
{
    release = free;
    for (int count = 0; puts("ready") && !fflush(stdout) && scanf("%d", &count) == 1;)
        for (; count > 0; count--) {
            handle();
            forget();
        }
    return 0;
}
