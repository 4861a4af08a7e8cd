// Valgrind runs a profiled program and its threads, and finds no error in the runtime's probing of
// memory.
// REQUIRES: gcc
// RUN: %fresh && profcc -O2 %s
// RUN: valgrind -q --vgdb=no --error-exitcode=1 ./a.out
// RUN: prof -g --format=json | expect-calls work=2
#include "scenario.h"

APART static void *work(void *unused)
{
    volatile char unset[3 * 4096];
    unset[0] = 0;
    SPIN(0.1);
    return unused;
}

int main(void)
{
    work(NULL);
    run_thread(work, NULL);
    return 0;
}
