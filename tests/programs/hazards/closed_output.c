// What threads print to a closed descriptor still fails, and does not land in a profile.
// RUN: %fresh && profcc -O2 %s -o profiled && ./profiled
// RUN: prof -g --format=json profiled | expect-calls leaf=10
// RUN: cat mon.out.*.snap* > all && prof -g --format=json -m all profiled | expect-calls 'leaf=50*10'
#include "scenario.h"

#include <mon.h>

static void *chatter(void *unused)
{
    for (;; usleep(10))
        REQUIRE(write(STDOUT_FILENO, "hello\n", 6) == -1);
    return unused;
}

int main(void)
{
    call_leaf(10);
    close(STDOUT_FILENO);
    start_thread(chatter, NULL);
    for (int count = 0; count < 50; count++)
        REQUIRE(prof_snapshot(NULL) == 0);
    return 0;
}
