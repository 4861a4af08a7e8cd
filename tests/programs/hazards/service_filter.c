// The runtime needs no system call that systemd's @system-service or Docker's default profile
// forbids. permitted_calls.txt has those that both allow, as `./dev real sandboxes` checks.
// RUN: %fresh && xargs -n 1 < %S/Inputs/permitted_calls.txt > permitted
//
// Its source names no other, but for perf's, which it does without.
// RUN: grep -rhoP 'PROF_SYSTEM(_UNCHECKED)?\(\K\w+|\$SYS_\K\w+' %root/runtime | sort -u > named
// RUN: grep -x openat named && test "$(grep -vxFf permitted named)" = perf_event_open
//
// RUN: %cc -DCALLS="$(printf 'ALLOW(%%s) ' $(cat permitted))" %S/Inputs/filter.c -o filter
// RUN: %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --under=./filter --modes=timer,wall,tree,alloc,trace --in-place --status=SIGSEGV \
// RUN:   --options=flush=0.001,live --calls 'leaf=3*10' ./plain ./profiled
// RUN: { PROFTRACE='maximal=all,methods={*},output=t.trc' ./filter ./profiled; test $? = 139; }
// RUN: prof --trace t.trc - | grep '> leaf'
//
// Nor do the messages of its own threads.
// RUN: PROFDIR=absent PROFOPTS=flush=0.001 ./filter ./profiled once 2> said
// RUN: grep -c 'cannot write' said | grep -x 1
//
// The filter does kill.
// RUN: { ./filter unshare true; test $? = 159; }
#include "scenario.h"

static void *work(void *unused)
{
    call_leaf(10);
    free(strdup("block"));
    SPIN(0.02);
    usleep(5000);
    return unused;
}

int main(int argc, char **argv)
{
    run_thread(work, NULL);
    if (SCENARIO("once"))
        return 0;
    pid_t child = fork();
    if (child == 0) {
        work(NULL);
        execl(argv[0], argv[0], "once", NULL);
    }
    REQUIRE(wait_for(child) == 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    *(volatile int *)(long)argc = 1;
    return 0;
}
