// Handlers that interrupt a loop at any instruction call the same function that it does.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --calls handle=200 --calls 'step=200*3+200*2000' ./plain ./profiled
// RUN: profcc -O2 -fPIC %s -o displaced
// RUN: every-mode --modes=flat --calls handle=200 --calls 'step=200*3+200*2000' ./plain ./displaced
#include "scenario.h"

static volatile sig_atomic_t handled;
static volatile int sink;

static void step(void)
{
    sink = 1;
}

static void handle(int signal)
{
    (void)signal;
    for (int turn = 0; turn < 3; turn++)
        step();
    handled++;
}

int main(void)
{
    timer_t timer;
    signal(SIGALRM, handle);
    REQUIRE(timer_create(CLOCK_MONOTONIC, NULL, &timer) == 0);
    for (int round = 0; round < 200; round++) {
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000 + 100 * round}, NULL);
        for (int turn = 0; turn < 2000; turn++)
            step();
        while (handled == round)
            continue;
    }
    return 0;
}
