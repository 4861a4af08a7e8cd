// Workers that block all signals are sampled. Time with the sampling signal itself blocked is
// reported as lost, and does not land where it was unblocked.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: for engine in perf timer; do                                                               \
// RUN:   PROFOPTS=engine=$engine ./a.out > bounds && prof -s 2>&1 | FileCheck %s &&               \
// RUN:   prof -g --format=json | expect-time hidden=0..0 $(cat bounds) || exit 1;                    \
// RUN: done
//
// If the program handles that signal, the clock rests meanwhile, and then goes on.
// RUN: ./a.out handled > bounds && prof -g --format=json | expect-time hidden=0..0 $(grep later bounds)
// CHECK: SIGURG blocked
#include "scenario.h"

APART static void *worker(void *unused)
{
    printf("worker=0.04..%f\n", SPIN_TO_TICK(0.06) + 0.02);
    return unused;
}

APART static void hidden(double seconds)
{
    SPIN_TO_TICK(seconds);
}

APART static void later(void)
{
    printf("later=0.02..%f\n", SPIN_TO_TICK(0.04) + 0.02);
}

static void handle(int signal)
{
    REQUIRE(signal != SIGURG);
}

int main(int argc, char **argv)
{
    if (SCENARIO("handled"))
        signal(SIGURG, handle);
    sigset_t signals, earlier;
    sigfillset(&signals);
    pthread_sigmask(SIG_SETMASK, &signals, &earlier);
    run_thread(worker, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGURG);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    double lost = 2.5 * seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    hidden(lost);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    later();
    printf("<unsampled>=%f..%f\n", lost * 2 / 3, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - 0.05);
    return 0;
}
