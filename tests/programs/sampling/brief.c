// Threads that each end before a sample is due still show where their time went, and no time is
// invented. A busy scheduler starts them just after its ticks, so that few are interrupted; hence
// they go on until some have been, as a timer of their own tells them.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && PROFOPTS=rate=10 ./a.out > bounds
// RUN: prof -g --format=json | expect-time $(cat bounds)
#include "scenario.h"

enum { INTERRUPTIONS = 20 };

static const double life = 0.0005;
static volatile sig_atomic_t interruptions;

static void count(int signal)
{
    interruptions += signal == SIGALRM;
}

APART static void *brief(void *unused)
{
    timer_t timer;
    REQUIRE(timer_create(CLOCK_THREAD_CPUTIME_ID, NULL, &timer) == 0);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1000}, NULL);
    SPIN(life);
    timer_delete(timer);
    return unused;
}

int main(void)
{
    signal(SIGALRM, count);
    while (interruptions < INTERRUPTIONS)
        run_thread(brief, NULL);
    double used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    printf("brief=%f..%f total=0..%f\n", life * INTERRUPTIONS / 2, used, 1.05 * used + 0.01);
    return 0;
}
