// The first process of a container ignores signals that it does not handle. Its children do not.
// REQUIRES: namespaces
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --modes=flat,timer,wall --profiles=3 --calls 'leaf=100+10' ./plain ./profiled
//
// So too if it is the first of its run.
// RUN: unshare -Upf ./profiled first && prof -g --format=json profiled | expect-calls 'leaf=100+10'
#include "scenario.h"

#include <sched.h>

static int be_first(void *unused)
{
    REQUIRE(getpid() == 1);
    for (int number = 1; number <= SIGTERM; number++)
        REQUIRE(kill(1, number) == 0);
    sigset_t mask;
    REQUIRE(sigprocmask(SIG_BLOCK, NULL, &mask) == 0 && sigisemptyset(&mask));
    pid_t worker = fork();
    if (worker == 0) {
        call_leaf(10);
        raise(SIGTERM);
    }
    REQUIRE(wait_for(worker) == SIGTERM);
    call_leaf(100);
    return 0;
}

int main(int argc, char **argv)
{
    static _Alignas(16) char stack[1 << 18];
    if (SCENARIO("first"))
        return be_first(NULL);
    int flags = CLONE_NEWUSER | CLONE_NEWPID | SIGCHLD;
    return wait_for(clone(be_first, stack + sizeof stack, flags, NULL)) != 0;
}
