// Naked functions, ifunc resolvers and clones for several targets start and run.
// RUN: %fresh && check-flow %s -O2
// RUN: check-flow %s -O2 -static
// RUN: check-flow %s -O0 -static-pie -fPIE --prof-probes=all
// CALLS: chosen=3
// TREE: --some main=1 main/chosen=3

#include "Inputs/flow.h"

#include <stdio.h>

__attribute__((naked)) KEPT int naked(int value)
{
    __asm__("lea 1(%rdi), %eax; ret");
}

KEPT int chosen(int value)
{
    WORK();
    return 2 * value;
}

int (*resolve(void))(int)
{
    return chosen;
}

int indirect(int value) __attribute__((ifunc("resolve")));

__attribute__((target_clones("avx2", "default"))) int cloned(int value)
{
    WORK();
    return 3 * value;
}

int main(int argc, char **argv)
{
    int value = argc;
    for (int round = 0; round < 3; round++)
        value = cloned(indirect(naked(value)));
    printf("%d\n", value);
    return 0;
}
