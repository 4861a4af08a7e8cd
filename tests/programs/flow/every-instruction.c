// The trap flag runs a probed handler after every instruction, those of the probes included. No
// call may be lost or misplaced, on a first call or a later one.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=tree,rate=0 ./a.out >steps
// RUN: prof --tree --remove=handler --format=json | expect-tree main=1 ^stepped=3 ^first=3 \
// RUN:   ^leaf=3 ^^^jumper=3 ^leaf=3 ^^^leaver=2*3 ^^second=3 ^leaf=3
// RUN: prof --graph --format=json | %interpreter %S/Inputs/expect-steps.py $(cat steps)

#include "Inputs/flow.h"

#include <signal.h>
#include <stdio.h>

static volatile long steps;

KEPT void count_step(void)
{
    steps++;
}

KEPT void handler(int signal)
{
    count_step();
    WORK();
}

KEPT void leaf(void)
{
    WORK();
}

UNPROBED void outside(void)
{
    WORK();
}

KEPT void first(void)
{
    leaf();
    WORK();
}

KEPT void second(void)
{
    leaf();
    WORK();
}

KEPT void jumper(void)
{
    leaf();
}

KEPT void leaver(void)
{
    outside();
}

KEPT void stepped(void)
{
    first();
    jumper();
    leaver();
    second();
    leaver();
    WORK();
}

int main(void)
{
    signal(SIGTRAP, handler);
    __asm__ volatile("pushfq; orq $0x100, (%%rsp); popfq" ::: "memory");
    for (int round = 0; round < 3; round++)
        stepped();
    __asm__ volatile("pushfq; andq $~0x100, (%%rsp); popfq" ::: "memory");
    printf("%ld\n", steps);
    return 0;
}
