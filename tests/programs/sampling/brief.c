// In a sum of runs or threads that each last about one period, the first half counts as the second
// does, and no time is invented.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && export PROFOPTS=engine=perf
// RUN: ./a.out threads > bounds
// RUN: prof -g --format=json | expect-time first/first+second=0.35..0.65 $(cat bounds)
// RUN: mkdir runs && for run in $(seq 200); do PROFDIR=runs ./a.out || exit 1; done
// RUN: prof -g -m runs --format=json | expect-time first/first+second=0.35..0.65
#include "scenario.h"

#define WORK                                                                                       \
    for (unsigned long turn = 0, value = 1; turn < 600000; turn++, value = value * value + 1)      \
    __asm__ volatile("" : "+r"(value))

APART static void first(void)
{
    WORK;
}

APART static void second(void)
{
    WORK;
    __asm__ volatile("nop");
}

static void *live(void *unused)
{
    first();
    second();
    return unused;
}

int main(int argc, char **argv)
{
    if (!SCENARIO("threads"))
        return live(NULL) != NULL;
    for (int thread = 0; thread < 200; thread++)
        run_thread(live, NULL);
    double used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    printf("total=%f..%f\n", 0.9 * used, 1.05 * used + 0.01);
    return 0;
}
