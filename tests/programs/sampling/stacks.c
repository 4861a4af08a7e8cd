// A plain run has whole stacks: through libc, signal handlers, fibers and deep recursion.
// RUN: %fresh && for flags in -O0 -O2 '-O2 -static'; do profcc $flags %s && ./a.out &&            \
// RUN:   prof --tree --format=json | expect-paths 'main/sort/.../compare=0.02..0.1'               \
// RUN:     'main/interrupt/.../handle=0.02..0.1' 'fiber/on_fiber=0.02..0.1'                       \
// RUN:     'main/descend/.../at_bottom=0.02..0.1' '<truncated>=0..0.002' || exit 1;               \
// RUN: done
#include "scenario.h"

#include <ucontext.h>

APART static int compare(const void *left, const void *right)
{
    SPIN_TO_TICK(0.04);
    return left != right;
}

APART static void sort(void)
{
    int items[2] = {0};
    qsort(items, 2, sizeof *items, compare);
}

APART static void handle(int signal)
{
    SPIN_TO_TICK(0.04 * (signal == SIGUSR1));
}

APART static void interrupt(void)
{
    signal(SIGUSR1, handle);
    REQUIRE(raise(SIGUSR1) == 0);
}

APART static void on_fiber(void)
{
    SPIN_TO_TICK(0.04);
}

APART static void fiber(void)
{
    on_fiber();
    __asm__ volatile("");
}

APART static void at_bottom(void)
{
    SPIN_TO_TICK(0.04);
}

APART static void descend(int depth)
{
    if (depth)
        descend(depth - 1);
    else
        at_bottom();
    __asm__ volatile("");
}

int main(int argc, char **argv)
{
    sort();
    interrupt();
    static char stack[1 << 16];
    ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    there.uc_link = &here;
    makecontext(&there, fiber, 0);
    swapcontext(&here, &there);
    descend(argc * 200);
    return !argv;
}
