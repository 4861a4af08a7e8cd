// A program that forbids itself system calls or files is not killed for ours, and has a profile.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --profiles=1 --calls 'leaf=100+10' ./plain ./profiled signals
// RUN: prof -g --format=json -m modes/timer/mon.out profiled | expect-time main=0.01..10
// RUN: every-mode --profiles=1 --calls 'leaf=100+10' ./plain ./profiled bare
// RUN: every-mode --profiles=1 --calls 'leaf=100+10' ./plain ./profiled strict
// RUN: every-mode --modes=timer,tree --options=flush=0.001,live --calls 'leaf=100+10' ./plain ./profiled threads
// RUN: every-mode --modes=timer --options=flush=0.001,live --calls 'leaf=100+10' ./plain ./profiled bare
// RUN: every-mode --status=SIGSEGV --calls 'leaf=100+10' ./plain ./profiled crash
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --modes=timer --profiles=1 --calls 'leaf=100+10' ./plain ./static bare
//
// If it may not even write, the profile is the one from before, and says so.
// RUN: every-mode --profiles=1 --calls 'leaf=100' ./plain ./profiled mute
// RUN: prof -g -m modes/timer profiled 2>&1 | grep 'nothing later was saved'
//
// Likewise if it limits the size of files, as OpenSSH does, and SIGXFSZ could not be taken back.
// RUN: ./profiled signals 0 2>&1 | cat > said && grep done said
// RUN: ./profiled bare 0 2>&1 | cat > said && grep done said
// RUN: prof -g --format=json profiled 2> said | expect-calls leaf=100 && grep 'nothing later' said
// RUN: every-mode --modes=timer --calls 'leaf=100+10' ./plain ./profiled bare 10000000
#include "scenario.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static const int calls[] = {SYS_exit_group,   SYS_write,  SYS_rt_sigreturn, SYS_rt_sigprocmask,
                            SYS_rt_sigaction, SYS_getpid, SYS_gettid,       SYS_tgkill};

static void allow_first(int count, int flags)
{
    struct sock_filter steps[32] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)};
    unsigned short length = 1;
    for (int index = 0; index < count; index++) {
        steps[length++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, calls[index], 0, 1);
        steps[length++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    }
    steps[length++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS);
    struct sock_fprog program = {length, steps};
    REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    REQUIRE((flags ? syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program)
                   : prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) == 0);
}

int main(int argc, char **argv)
{
    call_leaf(100);
    if (argc > 2)
        REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){atol(argv[2]), atol(argv[2])}) == 0);
    if (SCENARIO("strict"))
        REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == 0);
    else if (SCENARIO("threads"))
        allow_first(2, SECCOMP_FILTER_FLAG_TSYNC);
    else
        allow_first(SCENARIO("mute") ? 1 : SCENARIO("bare") ? 2 : SCENARIO("signals") ? 6 : 8, 0);
    for (int spin = SCENARIO("signals") && argc == 2 ? 300000000 : 30000000; spin; spin--)
        __asm__ volatile("");
    call_leaf(10);
    if (SCENARIO("crash"))
        *(volatile int *)(long)argc = 1;
    if (SCENARIO("strict"))
        syscall(SYS_exit, 0);
    return !SCENARIO("mute") && write(1, "done\n", 5) != 5;
}
