// A child that drops its privileges leaves a file only if it, or what it starts, does some work.
// REQUIRES: root, primary
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --modes=timer,wall --profiles=4 --calls 'leaf=3*10' ./plain ./profiled
// RUN: every-mode --modes=timer --profiles=4 --calls 'leaf=3*10' ./plain ./profiled
#include "scenario.h"

enum way { EXITS, EXECS, KILLED, WORKS, EXECS_MEMBER, LEAVES_WORKER, WAY_COUNT };

UNCOUNTED static void live(enum way way, char *self, int go)
{
    REQUIRE(setuid(65534) == 0);
    if (way == EXECS)
        execlp("true", "true", NULL);
    if (way == KILLED)
        raise(SIGKILL);
    if (way == EXECS_MEMBER)
        execl(self, self, "member", NULL);
    if (way == WORKS || (way == LEAVES_WORKER && fork() == 0 && read(go, &(char){0}, 1) == 1))
        call_leaf(10);
    exit(0);
}

int main(int argc, char **argv)
{
    if (SCENARIO("member")) {
        call_leaf(10);
        return 0;
    }
    int go[2];
    REQUIRE(pipe(go) == 0);
    for (int turn = 0; turn <= WAY_COUNT; turn++) {
        pid_t child = fork();
        if (child == 0)
            live(turn % WAY_COUNT, argv[0], go[0]);
        wait_for(child);
    }
    return write(go[1], "", 1) != 1;
}
