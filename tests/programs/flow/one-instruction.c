// A probed handler runs after one instruction of each round, and after each instruction in some
// round. Unlike in every-instruction.c, it meets calls that are over just as a probe ends them.
// The handler may itself end by jumping to code without probes, and do so on a stack further up.
// That takes minutes, so only the soak does it all: past %steps, more and more are skipped.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: for argument in returns jumps above; do n=$(PROFOPTS=tree,rate=0 ./a.out $argument %steps) && \
// RUN:   prof --tree --remove='*_handler' --format=json | expect-tree main=1 ^scenes=$n \
// RUN:   ^before_return=$n ^far=$n ^near=$n \
// RUN:   main/scenes/before_call=$n ^far=$n ^near=$n ^^^leaf=$n \
// RUN:   main/scenes/before_jump=$n ^dispatcher=$n ^call_back/near=$n ^^^^leaf=$n \
// RUN:   main/scenes/before_deeper_call=$n ^far=$n ^near=$n ^^^call_back/leaf=$n \
// RUN:   main/scenes/slow_jump=$n ^leaf=$n main/scenes/leaf=5*$n || exit; done

#define _GNU_SOURCE
#include "Inputs/flow.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define TRAP_FLAG 0x100
#define START_STEPPING() __asm__ volatile("pushfq; orq $0x100, (%%rsp); popfq" ::: "memory")
#define STOP_STEPPING() __asm__ volatile("pushfq; andq $~0x100, (%%rsp); popfq" ::: "memory")

static void (*handler)(void);
static volatile int delay, steps_left, interruptions;

UNPROBED void trap(int signal, siginfo_t *information, void *context)
{
    if (steps_left--)
        return;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    interruptions++;
    handler();
    WORK();
}

UNPROBED void outside(void)
{
    WORK();
}

UNPROBED void call_back(void (*function)(void))
{
    function();
    WORK();
}

KEPT void returning_handler(void)
{
    WORK();
}

KEPT void jumping_handler(void)
{
    outside();
}

KEPT void leaf(void)
{
    WORK();
}

KEPT void near(void)
{
    outside();
}

KEPT void far(void)
{
    near();
}

KEPT void dispatcher(void)
{
    call_back(near);
}

/* A scene's next call overwrites the return address of the calls that jumped away. */
KEPT void before_return(void)
{
    far();
    outside();
    START_STEPPING();
}

KEPT void before_call(void)
{
    far();
    START_STEPPING();
    leaf();
    WORK();
}

KEPT void before_jump(void)
{
    dispatcher();
    outside();
    START_STEPPING();
    leaf();
}

KEPT void before_deeper_call(void)
{
    far();
    START_STEPPING();
    call_back(leaf);
    WORK();
}

void (*const table[])(void) = {leaf, near};
static volatile int choice;

KEPT void slow_jump(void)
{
    START_STEPPING();
    table[choice]();
}

#define PLAY(scene)                                                                                \
    steps_left = delay;                                                                            \
    scene();                                                                                       \
    STOP_STEPPING();                                                                               \
    leaf()

KEPT void scenes(void)
{
    PLAY(before_return);
    PLAY(before_call);
    PLAY(before_jump);
    PLAY(before_deeper_call);
    PLAY(slow_jump);
    WORK();
}

int main(int count, char **arguments)
{
    char stack[1 << 16];
    bool above = strcmp(arguments[1], "above") == 0;
    if (above)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    handler = strcmp(arguments[1], "returns") == 0 ? returning_handler : jumping_handler;
    int flags = SA_SIGINFO | (above ? SA_ONSTACK : 0);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = trap, .sa_flags = flags}, NULL);
    int rounds = 0;
    do {
        interruptions = 0;
        scenes();
        delay += 1 + delay / atoi(arguments[2]);
        rounds++;
    } while (interruptions);
    printf("%d\n", rounds);
    return 0;
}
