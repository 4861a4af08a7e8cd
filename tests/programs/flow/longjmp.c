// After each kind of longjmp, calls go under the function that called setjmp, even if they
// are made from deeper in the stack than the abandoned ones.
// RUN: %fresh && check-flow %s -O2
// RUN: check-flow %s -O2 -D_FORTIFY_SOURCE=2 -static
// RUN: check-flow %s -O0 --prof-probes=all
// CALLS: jumper=4*10 after=4*10
// TREE: main=1 ^catcher=10 ^middle=10 ^jumper=10 ^^^call_from_deep/after=10
// TREE: main/signal_catcher=10 ^middle=10 ^jumper=10 ^^^call_from_deep/after=10
// TREE: main/unprobed_catcher/middle=2*10 ^jumper=2*10 ^^^call_from_deep/after=2*10
// TRACE: likewise

#include "Inputs/flow.h"

#include <setjmp.h>

enum way { PLAIN, WITH_MASK, BSD };

static jmp_buf target;
static sigjmp_buf target_with_mask;

KEPT void jumper(enum way way)
{
    if (way == PLAIN)
        longjmp(target, 1);
    if (way == WITH_MASK)
        siglongjmp(target_with_mask, 1);
    if (way == BSD)
        _longjmp(target, 1);
}

KEPT void middle(enum way way)
{
    jumper(way);
    WORK();
}

KEPT void after(void)
{
    WORK();
}

UNPROBED void call_from_deep(void)
{
    char room[4096];
    after();
    __asm__ volatile("" : : "r"(room));
}

KEPT void catcher(void)
{
    if (!setjmp(target))
        middle(PLAIN);
    call_from_deep();
    WORK();
}

KEPT void signal_catcher(void)
{
    if (!sigsetjmp(target_with_mask, 1))
        middle(WITH_MASK);
    call_from_deep();
    WORK();
}

UNPROBED void unprobed_catcher(enum way way)
{
    if (!setjmp(target))
        middle(way);
    call_from_deep();
    WORK();
}

int main(void)
{
    for (int round = 0; round < 10; round++) {
        catcher();
        signal_catcher();
        unprobed_catcher(PLAIN);
        unprobed_catcher(BSD);
    }
    return 0;
}
