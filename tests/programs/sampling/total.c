// On both engines the total is the CPU time used, to within 5%, and threads get their own shares. One
// thread runs no instrumented code, and one spends its time in the kernel.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: PROFOPTS=engine=perf ./a.out > bounds && prof -s 2>&1 | grep 'engine perf'
// RUN: prof -g --format=json | expect-time $(cat bounds)
// RUN: PROFOPTS=engine=timer ./a.out > bounds && prof -s 2>&1 | grep 'engine timer'
// RUN: prof -g --format=json | expect-time $(cat bounds)
// RUN: PROFOPTS=rate=0 ./a.out brief && prof -g --format=json > report
// RUN: expect-calls counted=1 < report && expect-time counted+uncounted=0..0 < report
#include "scenario.h"

static double scale = 1;

APART static void *counted(void *unused)
{
    printf("counted=0.16..%f\n", SPIN_TO_TICK(0.2 * scale) + 0.04);
    return unused;
}

UNCOUNTED APART static void *uncounted(void *unused)
{
    printf("uncounted=0.07..%f\n", SPIN_TO_TICK(0.1 * scale) + 0.03);
    return unused;
}

static void *in_kernel(void *unused)
{
    static char buffer[1 << 18];
    int zeros = open("/dev/zero", O_RDONLY);
    while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < 0.1 * scale)
        REQUIRE(read(zeros, buffer, sizeof buffer) > 0);
    return unused;
}

int main(int argc, char **argv)
{
    if (SCENARIO("brief"))
        scale = 0.1;
    pthread_t threads[] = {start_thread(counted, NULL), start_thread(uncounted, NULL),
                           start_thread(in_kernel, NULL)};
    for (int index = 0; index < 3; index++)
        pthread_join(threads[index], NULL);
    double used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    printf("total=%f..%f\n", 0.95 * used, 1.05 * used);
    return 0;
}
