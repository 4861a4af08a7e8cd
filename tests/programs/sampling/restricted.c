// Sampling works without privileges, and falls back to timers where the task clock is forbidden. The
// program restricts itself, without a profile, and then runs itself again.
// REQUIRES: primary
// RUN: %fresh && chmod 777 . && profcc -O2 %s && export PROFDIR=
// RUN: echo 'prof -g --format=json | expect-time $(cat bounds) && prof -s 2>&1 | grep "$1"' > check
// RUN: ./a.out unprivileged > bounds && sh check 'engine \(perf\|timer\)'
// RUN: ./a.out refuse > bounds 2> errors && test ! -s errors && sh check 'engine timer'
// RUN: ./a.out kill > bounds && sh check 'engine timer'
// RUN: PROFOPTS=engine=perf ./a.out refuse 2>&1 > bounds | FileCheck %s && sh check 'engine timer'
// CHECK: profpass: engine=perf: cannot use the task clock: Permission denied; using timers
// CHECK-NOT: profpass
//
// The main thread needs no tick of the scheduler to get its task clock; at this rate it has none.
// RUN: PROFOPTS=rate=1 ./a.out unprivileged && prof -s 2>&1 | grep -o 'engine [a-z]*' > chosen
// RUN: ./a.out unprivileged > bounds && sh check "$(cat chosen)"
//
// With no clock at all, the counts remain and the report says what is missing.
// RUN: PROFOPTS=engine=timer ./a.out no-timers && prof -g -s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: prof -g --format=json | expect-calls work=1
// NONE: no timer left
#include "scenario.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static void forbid_task_clock(unsigned answer)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, answer),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules}) == 0);
}

APART static void work(void)
{
    printf("work=0.04..%f\n", SPIN_TO_TICK(0.06) + 0.02);
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        work();
        return 0;
    }
    if (SCENARIO("unprivileged") && getuid() == 0)
        REQUIRE(setgid(65534) == 0 && setuid(65534) == 0);
    if (SCENARIO("refuse"))
        forbid_task_clock(SECCOMP_RET_ERRNO | EACCES);
    if (SCENARIO("kill"))
        forbid_task_clock(SECCOMP_RET_KILL_PROCESS);
    if (SCENARIO("no-timers"))
        REQUIRE(setrlimit(RLIMIT_SIGPENDING, &(struct rlimit){0, 0}) == 0);
    REQUIRE(unsetenv("PROFDIR") == 0);
    return execl(argv[0], argv[0], NULL);
}
