// Workers that block all signals are sampled. Time with the sampling signal itself blocked is
// reported as lost, and does not land where it was unblocked.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: for engine in perf timer; do                                                               \
// RUN:   PROFOPTS=engine=$engine ./a.out && prof -s 2>&1 | FileCheck %s &&                        \
// RUN:   prof -g --format=json | expect-time worker=0.04..0.08 hidden=0..0 '<unsampled>=0.1..0.2' || exit 1; \
// RUN: done
//
// If the program handles that signal, the clock rests meanwhile, and then goes on.
// RUN: ./a.out handled && prof -g --format=json | expect-time hidden=0..0 later=0.02..0.06
// CHECK: SIGURG blocked
#include "scenario.h"

APART static void *worker(void *unused)
{
    SPIN(0.06);
    return unused;
}

APART static void hidden(void)
{
    SPIN(0.15);
}

APART static void later(void)
{
    SPIN(0.04);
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
    hidden();
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    later();
    return 0;
}
