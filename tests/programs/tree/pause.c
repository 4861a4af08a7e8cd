// Calls and allocations during a pause are left out, but the stack is still followed. The profile
// of a crash has the tree too.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && PROFOPTS=alloc not --crash ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 ^repeat/leaf=1+4 main/resumer/repeat/leaf=3
// RUN: prof --classes --format=json | expect-allocations all=1+3+4,8*10,0,0
// RUN: PROFOPTS=tree,paused not --crash ./a.out
// RUN: prof --tree --format=json | expect-tree main/repeat/leaf=4 main/resumer/repeat/leaf=3

#include "../flow/Inputs/flow.h"

#include <mon.h>
#include <stdlib.h>

KEPT void leaf(void)
{
    void *volatile block = malloc(10);
    free(block);
}

UNPROBED void repeat(int times)
{
    while (times--)
        leaf();
    WORK();
}

KEPT void resumer(void)
{
    repeat(20);
    moncontrol(1);
    repeat(3);
    WORK();
}

int main(void)
{
    repeat(1);
    moncontrol(0);
    repeat(10);
    resumer();
    repeat(4);
    abort();
}
