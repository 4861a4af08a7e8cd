// Where profiles go.
// REQUIRES: primary
// RUN: %fresh && mkdir bin elsewhere out && profcc -O2 %s -o bin/my.program
//
// RUN: bin/my.program move && test ! -e mon.out
// RUN: prof -g --format=json -m elsewhere/mon.out bin/my.program | expect-calls leaf=3
// RUN: PROFDIR= bin/my.program && test ! -e mon.out
// RUN: bin/my.program fork > child && prof -g --format=json -m mon.out.$(cat child) | expect-calls leaf=3 main=0
//
// A relative PROFDIR counts from where the program started.
// RUN: PROFDIR=out bin/my.program move > pid && test "$(ls -A out)" = $(cat pid).my.program
//
// Files that have this pid already, as from another host, are kept; the process replaces only its own.
// RUN: rm out/* && PROFDIR=out PROFOPTS=flush=0.001 sh -c \
// RUN:   'echo old > out/$$.my.program; ln -s ../victim out/$$.my.program.1; exec bin/my.program wait' > pid
// RUN: grep -x old out/$(cat pid).my.program && test ! -e victim && test $(ls -A out | wc -l) = 3
// RUN: prof -g --format=json -m out/$(cat pid).my.program.2 | expect-calls leaf=3
//
// A link in the profile's place is replaced, not followed.
// RUN: ln -sf victim mon.out && bin/my.program && test ! -e victim && test ! -L mon.out
#include "scenario.h"

static void wait_for_flush(void)
{
    char path[64];
    snprintf(path, sizeof path, "out/%d.my.program.2", getpid());
    alarm(120);
    while (access(path, F_OK) != 0)
        usleep(1000);
}

int main(int argc, char **argv)
{
    pid_t child = SCENARIO("fork") ? fork() : 0;
    if (child)
        return wait_for(child);
    if (SCENARIO("move"))
        REQUIRE(chdir("elsewhere") == 0);
    if (SCENARIO("wait"))
        wait_for_flush();
    call_leaf(3);
    printf("%d\n", getpid());
    return 0;
}
