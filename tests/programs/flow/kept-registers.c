// A function that promises to keep every register does so with its probes on: on its first call, on
// later ones, and after a neighbour has jumped away.
// RUN: %fresh && check-flow %s -O2 -mno-red-zone -mgeneral-regs-only
// CALLS: keeper=2*3
// TREE: main=1 main/check=2*3 ^keeper=2*3 main/check/leaver=3

#include "Inputs/flow.h"

__attribute__((no_caller_saved_registers, used)) KEPT void keeper(void)
{
    WORK();
}

UNPROBED void outside(void)
{
    WORK();
}

KEPT void leaver(void)
{
    outside();
}

KEPT int check(int after_jump)
{
    if (after_jump)
        leaver();
    long first, second;
    __asm__ volatile("mov $10, %%r10; mov $11, %%r11; call keeper; mov %%r10, %0; mov %%r11, %1"
                     : "=a"(first), "=d"(second)
                     :
                     : "r10", "r11", "memory", "cc");
    return first != 10 || second != 11;
}

int main(void)
{
    for (volatile int round = 0; round < 2 * 3; round++)
        if (check(round % 2))
            __builtin_trap();
    return 0;
}
