// A child's profile has only its own calls and blocks, under the calls that were under way. A child
// of vfork leaves its parent's stack as it was.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=alloc ./a.out
// RUN: prof --tree --format=json -m mon.out | expect-tree main=1 ^leaf=2 ^^split=1 ^leaf=3 \
// RUN:   main/borrow=1 ^quit=1 ^^leaf=1
// RUN: prof --classes --format=json -m mon.out | expect-allocations all=1,100,1,100
// RUN: prof --tree --format=json -m mon.out.* | expect-tree main/split/leaf=5
// RUN: prof --classes --format=json -m mon.out.* | expect-allocations all=1,7,1,7

#include "../flow/Inputs/flow.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void *volatile block;

KEPT void leaf(void)
{
    WORK();
}

KEPT void split(void)
{
    pid_t child = fork();
    for (int round = 0; round < (child ? 3 : 5); round++)
        leaf();
    if (!child) {
        free(block);
        block = malloc(7);
        exit(0);
    }
    wait(NULL);
}

KEPT void quit(void)
{
    _exit(0);
}

KEPT void borrow(void)
{
    if (!vfork())
        quit();
    leaf();
    WORK();
}

int main(void)
{
    block = malloc(100);
    leaf();
    leaf();
    split();
    borrow();
    return 0;
}
