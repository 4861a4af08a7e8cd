// A tail call of a close neighbour takes two bytes. Its caller may have a callee on top that jumped
// to code without probes.
// RUN: %fresh && check-flow %s -Os
// RUN: objdump -d --disassemble=jumper profiled | grep -E '\seb .*<close_by>'
// CALLS: close_by=4
// TREE: main=1 ^jumper=4 ^close_by=4 main/jumper/leaver=4

#include "Inputs/flow.h"

UNPROBED void outside(void)
{
    WORK();
}

KEPT void leaver(void)
{
    outside();
}

static void close_by(void);

KEPT void jumper(void)
{
    leaver();
    close_by();
}

KEPT static void close_by(void)
{
    WORK();
}

int main(void)
{
    for (volatile int round = 0; round < 4; round++)
        jumper();
    return 0;
}
