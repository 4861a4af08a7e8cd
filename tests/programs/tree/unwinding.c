// An unwinder finds its way out from every instruction of the probes.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=tree,rate=0 ./a.out

#include "../flow/Inputs/flow.h"

#include <execinfo.h>
#include <signal.h>
#include <stdlib.h>

static void *outermost;
static volatile long steps, lost;

UNPROBED void *walk_out(void)
{
    void *addresses[32];
    return addresses[backtrace(addresses, 32) - 1];
}

UNPROBED void handler(int signal)
{
    steps++;
    lost += walk_out() != outermost;
}

KEPT void leaf(void)
{
    WORK();
}

KEPT void jumper(void)
{
    leaf();
}

KEPT void twice(void)
{
    jumper();
}

UNPROBED void step_through(void)
{
    for (int round = 0; round < 2; round++) {
        leaf();
        jumper();
        twice();
    }
}

/* A thread's first call of a function goes through code without tables, where unwinders stop. */
KEPT void warm_up(void)
{
    twice();
    WORK();
}

int main(void)
{
    warm_up();
    outermost = walk_out();
    signal(SIGTRAP, handler);
    __asm__ volatile("pushfq; orq $0x100, (%%rsp); popfq" ::: "memory");
    step_through();
    __asm__ volatile("pushfq; andq $~0x100, (%%rsp); popfq" ::: "memory");
    /* Between each pushfq and popfq above, main's own tables are wrong. */
    return steps < 1000 || lost > 2;
}
