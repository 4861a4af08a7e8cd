// Under the wall clock a thread's time adds up to its life, whatever becomes of it.
// REQUIRES: primary
// RUN: %fresh && chmod 777 . && profcc -O2 %s && export PROFOPTS=clock=wall
//
// Two threads that share a processor wait for it half of the time, which is not their own work.
// RUN: ./a.out crowded > bounds && prof -g --format=json | expect-time $(cat bounds)
//
// A thread that starts after a change of user cannot be looked at.
// RUN: ./a.out hidden > bounds && prof -g --format=json 2> errors | expect-time $(cat bounds)
// RUN: grep 'waits could not be placed.*change of user' errors
//
// RUN: ./a.out paused > bounds && prof -g --format=json | expect-time $(cat bounds)
//
// The watching thread does not keep the process alive.
// RUN: timeout 60 ./a.out leave
#include "scenario.h"

#include <mon.h>
#include <sched.h>
#include <sys/prctl.h>

APART static void *compete(void *elapsed)
{
    double start = seconds_on(CLOCK_MONOTONIC);
    SPIN(0.15);
    *(double *)elapsed = seconds_on(CLOCK_MONOTONIC) - start;
    return NULL;
}

static void crowd(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
    double first, second;
    pthread_t other = start_thread(compete, &second);
    compete(&first);
    pthread_join(other, NULL);
    double queued = first + second - 0.3;
    printf("compete=0.2..0.33 <runnable>=%f..%f\n", queued * 0.8 - 0.01, 2 * queued + 0.5);
}

APART static void *nap(void *unused)
{
    usleep(200000);
    return unused;
}

int main(int argc, char **argv)
{
    if (SCENARIO("crowded"))
        crowd();
    if (SCENARIO("hidden")) {
        REQUIRE(getuid() == 0 ? setuid(65534) == 0 : prctl(PR_SET_DUMPABLE, 0) == 0);
        double start = seconds_on(CLOCK_MONOTONIC);
        run_thread(nap, NULL);
        printf("<unsampled>=0.15..%f\n", 2 * (seconds_on(CLOCK_MONOTONIC) - start) + 0.05);
    }
    if (SCENARIO("paused")) {
        moncontrol(0);
        nap(NULL);
        double start = seconds_on(CLOCK_MONOTONIC);
        moncontrol(1);
        nap(NULL);
        printf("total=0.19..%f\n", seconds_on(CLOCK_MONOTONIC) - start + 0.15);
    }
    if (SCENARIO("leave"))
        pthread_exit(NULL);
    return 0;
}
