// A million tail calls in a row use no stack, and only a few nodes: after eight, each function
// takes the place of the one before. A computed goto is no tail call.
// RUN: %fresh && check-flow %s -O2
// CALLS: add=500000 flip=500000 halt=1 leaf=1000
// TREE: main=1 ^threaded=1 ^leaf=1000
// TREE: main/add=1 ^flip=1 ^add=1 ^flip=1 ^add=1 ^flip=1 ^add=1 ^flip=499997 ^^add=499996 ^^halt=1

#include "Inputs/flow.h"

#include <stdio.h>

#if __has_attribute(musttail)
#define MUST_TAIL __attribute__((musttail))
#else
#define MUST_TAIL
#endif

typedef long operation(long left, long value);
extern operation *operations[];

KEPT long add(long left, long value)
{
    MUST_TAIL return operations[1](left - 1, value + left);
}

KEPT long flip(long left, long value)
{
    MUST_TAIL return operations[left == 1 ? 2 : 0](left - 1, value ^ 5);
}

KEPT long halt(long left, long value)
{
    return value;
}

operation *operations[] = {add, flip, halt};

KEPT void leaf(void)
{
    WORK();
}

KEPT void threaded(int left)
{
    static void *volatile const labels[] = {&&call, &&stop};
call:
    leaf();
    goto *labels[--left == 0];
stop:
    WORK();
}

int main(void)
{
    printf("%ld\n", add(1000000, 0));
    threaded(1000);
    return 0;
}
