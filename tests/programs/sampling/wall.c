// The wall clock finds a blocked thread's callers, also where only its frame pointer would tell
// them, and cuts no wait short. The CPU clock leaves waits out.
// RUN: %fresh && for flags in -O0 -O2 '-O2 -fno-omit-frame-pointer' '-O2 -static'; do             \
// RUN:   profcc $flags %s && PROFOPTS=clock=wall ./a.out > bounds &&                              \
// RUN:   prof --tree --format=json | expect-paths $(cat bounds) || exit 1;                        \
// RUN: done
// RUN: ./a.out && prof --tree --format=json | expect-paths main=0..0.05
#include "scenario.h"

#include <alloca.h>
#include <poll.h>

/* A busy machine may let the wait begin or end well before a visit. */
#define WAIT_AT(path)                                                                              \
    do {                                                                                           \
        double start = seconds_on(CLOCK_MONOTONIC);                                                \
        REQUIRE(poll(NULL, 0, 100) == 0);                                                          \
        double took = seconds_on(CLOCK_MONOTONIC) - start;                                         \
        REQUIRE(took >= 0.1);                                                                      \
        printf(path "=0.05..%f\n", took + 0.05);                                                   \
    } while (0)

/* Leaves return addresses where the next frames will lie. */
APART static void litter(int depth)
{
    if (depth)
        litter(depth - 1);
    leaf();
    __asm__ volatile("");
}

APART static void with_buffer(void)
{
    char unused[900];
    __asm__ volatile("" : : "r"(unused));
    WAIT_AT("main/with_buffer");
}

APART static void with_alloca(int size)
{
    __asm__ volatile("" : : "r"(alloca(size)));
    WAIT_AT("main/with_alloca");
}

APART static void *in_thread(void *unused)
{
    WAIT_AT("in_thread");
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t thread = start_thread(in_thread, NULL);
    litter(100);
    with_buffer();
    litter(100);
    with_alloca(argc * 2000);
    return pthread_join(thread, NULL) || !argv;
}
