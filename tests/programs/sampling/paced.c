// Frames that keep step with the scheduler's tick are right on the task clock. On the timer engine one
// phase gets all the samples, and the report says so, unless a busy machine has broken the step.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && for try in 1 2 3 4 5 fail; do test $try != fail || exit 1;      \
// RUN:   PROFOPTS=engine=timer ./a.out && prof -g --format=json > report 2> errors || exit 1;     \
// RUN:   if grep 'kept step.*cannot be trusted' errors ||                                         \
// RUN:     expect-time input/input+draw=0.25..0.75 < report; then break; fi;                      \
// RUN: done
// RUN: PROFOPTS=engine=perf,rate=5000 ./a.out && prof -g --format=json 2> errors |                \
// RUN:   expect-time input/input+draw=0.42..0.58 && not grep 'kept step' errors
#include "scenario.h"

APART static void input(double seconds)
{
    SPIN(seconds);
}

APART static void draw(double seconds)
{
    SPIN(seconds);
    __asm__ volatile("nop");
}

int main(void)
{
    struct timespec tick, next;
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    clock_gettime(CLOCK_MONOTONIC, &next);
    for (int frame = 0; frame < 60; frame++) {
        input(0.45e-9 * (double)tick.tv_nsec);
        draw(0.45e-9 * (double)tick.tv_nsec);
        next.tv_nsec += 5 * tick.tv_nsec;
        next.tv_sec += next.tv_nsec / 1000000000;
        next.tv_nsec %= 1000000000;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
    }
    return 0;
}
