// A thread's clock takes no descriptor, even for a moment, that another thread is about to get.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --modes=flat --calls 'leaf=100' ./plain ./profiled
#include "scenario.h"

#include <sched.h>
#include <stdatomic.h>

static atomic_int finished;

static void *work(void *unused)
{
    leaf();
    return unused;
}

static void *start_threads(void *unused)
{
    for (int count = 0; count < 100; count++)
        run_thread(work, NULL);
    finished = 1;
    return unused;
}

int main(void)
{
    int lowest = dup(0);
    close(lowest);
    pthread_t starter = start_thread(start_threads, NULL);
    while (!finished)
        REQUIRE(dup(0) == lowest && close(lowest) == 0);
    pthread_join(starter, NULL);
    /* Nor is any thread of the runtime's left in a child. This call fails if there is one. */
    for (int count = 0; count < 50; count++) {
        pid_t child = fork();
        if (child == 0)
            _exit(unshare(CLONE_THREAD) != 0 && errno == EINVAL);
        REQUIRE(wait_for(child) == 0);
    }
    return 0;
}
