// A change of route shows however many frames without probes lie between it and the callback.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --fold=descend --format=json |                                                 \
// RUN:   expect-tree main=1 main/choose/left/leaf=10*3 main/choose/right/leaf=10*2*3

#include "../flow/Inputs/flow.h"

KEPT void leaf(void)
{
    WORK();
}

UNPROBED void descend(int depth)
{
    if (depth)
        descend(depth - 1);
    for (volatile int turn = 0; !depth && turn < 3; turn++)
        leaf();
    WORK();
}

UNPROBED void left(void)
{
    descend(100);
    WORK();
}

UNPROBED void right(void)
{
    descend(100);
    WORK();
    WORK();
}

UNPROBED void choose(void)
{
    static void (*volatile const routes[])(void) = {left, right, right};
    for (volatile int turn = 0; turn < 10 * 3; turn++)
        routes[turn % 3]();
}

int main(void)
{
    choose();
    WORK();
    return 0;
}
