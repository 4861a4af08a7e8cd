// A loop locked to a 4 ms cycle, the scheduler's usual tick, spends a quarter of it in one phase.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && ./a.out && prof -s 2>&1 | FileCheck %s
// RUN: prof -g --format=json | expect-time quarter/quarter+rest=0.22..0.28
// CHECK: engine perf
#include "scenario.h"

APART static void quarter(double until)
{
    SPIN_UNTIL(until);
}

APART static void rest(double until)
{
    SPIN_UNTIL(until);
}

int main(void)
{
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (int cycle = 0; cycle < 250; cycle++) {
        quarter(start + cycle * 0.004 + 0.001);
        rest(start + cycle * 0.004 + 0.004);
    }
    return 0;
}
