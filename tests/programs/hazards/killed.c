// SIGKILL under flush= leaves the last complete profile. With a flush every millisecond, kills
// often land in mid-write. `--param kills=200` makes it a long test.
// RUN: %fresh && profcc -O2 %s -o profiled
// RUN: %interpreter %S/Inputs/kill_repeatedly.py %kills ./profiled
#include "scenario.h"

static void *work(void *unused)
{
    for (;;) {
        call_leaf(1000);
        usleep(100);
    }
    return unused;
}

int main(void)
{
    call_leaf(1000);
    start_thread(work, NULL);
    for (;;)
        pause();
}
