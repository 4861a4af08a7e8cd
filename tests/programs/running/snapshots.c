// Snapshots, by call and by signal, are whole profiles, and the program carries on.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && mkdir out && mkfifo pipe out/pipe
// RUN: PROFOPTS=signal=USR2 ./a.out > pid 2> errors && FileCheck %s < errors
// RUN: prof -g --format=json -m mon.out.$(cat pid).snap1 | expect-calls leaf=1
// RUN: prof -g --format=json -m named | expect-calls leaf=11
// RUN: prof -g --format=json -m mon.out.$(cat pid).snap2 | expect-calls leaf=111 own_handler=0
// RUN: prof -g --format=json | expect-calls leaf=1111 own_handler=1
// RUN: PROFDIR=out PROFOPTS=signal=SIGUSR2 ./a.out > pid && test -e out/named -a -e out/mon.out.$(cat pid).snap2
// RUN: test -p pipe -a -p out/pipe
// CHECK: profpass: cannot write absent/name: No such file or directory
// CHECK: profpass: cannot write pipe: it exists and is not a regular file
#include "scenario.h"

#include <mon.h>

static void own_handler(int signal)
{
    REQUIRE(signal == SIGUSR2);
}

int main(void)
{
    leaf();
    raise(SIGUSR2);
    call_leaf(10);
    REQUIRE(prof_snapshot("named") == 0 && prof_snapshot("absent/name") == -1);
    REQUIRE(prof_snapshot("pipe") == -1);
    call_leaf(100);
    REQUIRE(signal(SIGUSR2, own_handler) == SIG_DFL);
    raise(SIGUSR2);
    call_leaf(1000);
    printf("%d\n", getpid());
    return 0;
}
