// Threads for which libc blocks all signals are sampled, and still see them all as blocked.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: for way in timer attribute; do for options in rate=1000 tree; do                           \
// RUN:   PROFOPTS=$options ./a.out $way > bounds &&                                               \
// RUN:   prof -g --format=json | expect-time $(cat bounds) || exit 1;                             \
// RUN: done; done
#include "scenario.h"

#include <semaphore.h>

static sem_t done;

APART static void *work(void *unused)
{
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    REQUIRE(sigismember(&mask, SIGURG) && sigismember(&mask, SIGSEGV));
    printf("work=0.03..%f\n", SPIN_TO_TICK(0.06) + 0.02);
    sem_post(&done);
    return unused;
}

static void expire(union sigval unused)
{
    work(NULL);
}

int main(int argc, char **argv)
{
    sem_init(&done, 0, 0);
    if (SCENARIO("timer")) {
        timer_t timer;
        struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = expire};
        REQUIRE(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
        REQUIRE(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL) == 0);
    } else {
        pthread_t thread;
        pthread_attr_t attributes;
        sigset_t all;
        sigfillset(&all);
        pthread_attr_init(&attributes);
        pthread_attr_setsigmask_np(&attributes, &all);
        REQUIRE(pthread_create(&thread, &attributes, work, NULL) == 0);
    }
    return sem_wait(&done);
}
