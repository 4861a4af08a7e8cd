// Recording takes few addresses, so a program may lower its own limit on them.
// RUN: %fresh && check-flow %s -O2
// CALLS: leaf=1
// TREE: main=1 main/leaf=1

#include "../flow/Inputs/flow.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

void *volatile block;

KEPT void leaf(void)
{
    block = malloc(16 << 20);
}

int main(void)
{
    if (setrlimit(RLIMIT_AS, &(struct rlimit){64 << 20, 64 << 20}) != 0)
        return 1;
    leaf();
    puts(block ? "allocated" : "refused");
    return !block;
}
