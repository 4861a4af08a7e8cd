// A process that sends SIGKILL to itself or its group has a profile.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --modes=flat,timer --calls 'leaf=3*10' ./plain ./profiled
#include "scenario.h"

static void end_by(int way)
{
    REQUIRE(setpgid(0, 0) == 0);
    call_leaf(10);
    if (way == 0)
        kill(getpid(), SIGKILL);
    if (way == 1)
        raise(SIGKILL);
    if (way == 2)
        killpg(getpgrp(), SIGKILL);
    _exit(1);
}

int main(void)
{
    for (int way = 0; way < 3; way++) {
        pid_t child = fork();
        if (child == 0)
            end_by(way);
        REQUIRE(wait_for(child) == SIGKILL);
    }
    return 0;
}
