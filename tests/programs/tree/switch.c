// The probes are set and cleared many times while threads run through them.
// RUN: %fresh && profcc -O2 -pthread -I%root/runtime %s && ./a.out
// RUN: prof --tree --format=json | expect-tree --some main/counted=20 ^leaf=20 main/uncounted=0

#include "../flow/Inputs/flow.h"
#include "tree/tree.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_bool done;

KEPT long leaf(long value)
{
    WORK();
    return value + 1;
}

KEPT long jumper(long value)
{
    return leaf(value);
}

KEPT void *worker(void *unused)
{
    for (long value = 0; !done; value++)
        if (jumper(value) != value + 1)
            abort();
    return NULL;
}

KEPT void counted(void)
{
    leaf(0);
    WORK();
}

KEPT void uncounted(void)
{
    WORK();
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, worker, NULL);
    for (int round = 0; round < 20; round++) {
        if (prof_tree_switch(true))
            abort();
        counted();
        if (prof_tree_switch(false))
            abort();
        uncounted();
    }
    done = true;
    return pthread_join(thread, NULL);
}
