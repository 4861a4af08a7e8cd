// Whatever a program does with its mask, it reads back the same as in a plain build, and is handed
// signals at the same moments. The steps are random but seeded.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode ./plain ./profiled
#include "scenario.h"

static volatile sig_atomic_t handled;

static void handle(int signal)
{
    handled += signal;
}

static sigset_t random_set(void)
{
    static const int signals[] = {SIGURG, SIGSTKFLT, SIGBUS};
    sigset_t set;
    if (rand() % 2)
        sigfillset(&set);
    else
        sigemptyset(&set);
    for (int index = 0; index < 3; index++)
        if (rand() % 3 == 0)
            (sigismember(&set, signals[index]) ? sigdelset : sigaddset)(&set, signals[index]);
    return set;
}

int main(void)
{
    static const int ways[] = {SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK};
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    signal(SIGURG, handle);
    signal(SIGBUS, handle);
    for (int step = 0; step < 2000; step++) {
        sigset_t set = random_set();
        REQUIRE(sigprocmask(ways[rand() % 3], &set, &set) == 0);
        if (rand() % 8 == 0)
            kill(getpid(), rand() % 2 ? SIGURG : SIGBUS);
        printf("%d: %lx %d\n", step, set.__val[0], handled);
    }
    return 0;
}
