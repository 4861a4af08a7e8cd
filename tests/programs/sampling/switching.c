// A thread gives up the task clock while it blocks all the time, and has it again once it computes.
// Its times are right across both changes. engine=perf keeps the task clock.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && ./a.out > clocks && prof -s 2>&1 | grep 'engine perf and timer'
// RUN: echo 1 0 1 | diff - clocks
// RUN: prof --tree --format=json | expect-paths main/before=0.15..0.27 main/after=0.42..0.6
// RUN: PROFOPTS=engine=perf ./a.out > clocks && echo 1 1 1 | diff - clocks
#include "scenario.h"

#include <sched.h>

static int there[2], back[2];

UNCOUNTED static int task_clocks(void)
{
    int count = 0;
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
        count += strstr(line, "[perf_event]") != NULL;
    fclose(maps);
    return count;
}

APART static void before(void)
{
    SPIN_TO_TICK(0.2);
}

/* On one processor, each turn is a switch. */
APART static void take_turns(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0 && pipe(there) == 0 && pipe(back) == 0);
    char byte = 0;
    pid_t child = fork();
    if (child == 0) {
        dup2(there[0], STDIN_FILENO);
        dup2(back[1], STDOUT_FILENO);
        close(there[1]);
        execlp("cat", "cat", NULL);
        _exit(1);
    }
    double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + 0.2;
    while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < end)
        for (int turn = 0; turn < 1000; turn++)
            REQUIRE(write(there[1], &byte, 1) == 1 && read(back[0], &byte, 1) == 1);
    close(there[1]);
    REQUIRE(wait_for(child) == 0);
}

APART static void after(void)
{
    SPIN_TO_TICK(0.5);
}

int main(void)
{
    before();
    printf("%d ", task_clocks());
    take_turns();
    printf("%d ", task_clocks());
    after();
    printf("%d\n", task_clocks());
    return 0;
}
