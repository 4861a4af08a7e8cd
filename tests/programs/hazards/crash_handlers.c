// Whatever becomes of the program's own crash handler, the profile is there and the status is as it
// was. Each of the 12 crashes happens in a child, whose fate the parent prints.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: ./plain | FileCheck %s
// RUN: every-mode --profiles=13 --calls 'leaf=12*1000' ./plain ./profiled
// CHECK: 0: signal 11
// CHECK: 3: signal 9
// CHECK: 4: status 9
// CHECK: 5: signal 11
// CHECK: 8: signal 6
// CHECK: 11: signal 11
//
// A handler that takes faults as a matter of course does not get a profile written for each, and
// one of a new kind is still saved for.
// RUN: every-mode --status=SIGKILL --calls 'leaf=1000' --calls 'heal=2000' ./plain ./profiled routine
// RUN: strace -f -o calls -e trace=/rename -e signal=none ./profiled routine || test $(grep -c rename calls) -lt 8
//
// The flight recorder shows the fault rather than its report, and nothing if the program survives.
// RUN: mkdir snaps && { PROFDIR=snaps PROFTRACE='maximal=all,methods={*}' ./profiled report 2> said || true; }
// RUN: test $(ls snaps/Snap.* | wc -l) = 1 && grep -c 'wrote .*Snap' said | grep -x 1
// RUN: prof --trace snaps/Snap.* - | FileCheck %s --check-prefix=SNAP --implicit-check-not=leaf
// SNAP: > culprit
// SNAP: fatal signal 11 (SEGV), address 0x8
// RUN: rm snaps/* && PROFDIR=snaps PROFTRACE='maximal=all,methods={*}' ./profiled recover 2> said
// RUN: test ! -s said && not ls snaps/Snap.*
#include "scenario.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <sys/syscall.h>

static volatile int zero;
static int way;
static char *page;
static sigjmp_buf recovery;

APART static void culprit(void)
{
    *(volatile int *)(long)(zero + 8) = 1;
}

UNCOUNTED static void kill_unseen(void)
{
    long result = SYS_kill;
    __asm__ volatile("syscall"
                     : "+a"(result)
                     : "D"((long)getpid()), "S"((long)SIGKILL)
                     : "rcx", "r11");
}

static void fail(int number)
{
    if (way == 0)
        culprit();
    if (way == 1)
        __builtin_trap();
    if (way == 2)
        abort();
    if (way == 4)
        syscall(SYS_exit_group, 9);
    if (way == 7 && signal(number, SIG_DFL))
        return;
    kill_unseen();
}

APART static int descend(volatile char *above)
{
    volatile char frame[2048];
    frame[0] = *above;
    return zero ? 0 : descend(frame) + frame[0];
}

static void crash(void)
{
    struct sigaction action = {.sa_handler = way == 8 || way == 9 ? SIG_IGN : fail};
    if (way == 1)
        sigfillset(&action.sa_mask);
    sigaction(SIGSEGV, &action, NULL);
    if (way == 8 || way == 10) {
        sigaction(SIGABRT, &action, NULL);
        abort();
    }
    if (way == 5) {
        setrlimit(RLIMIT_STACK, &(struct rlimit){256 << 10, 256 << 10});
        descend(&(char){0});
    }
    if (way == 6)
        raise(SIGSEGV);
    if (way == 11 && sigfillset(&action.sa_mask) == 0)
        sigprocmask(SIG_BLOCK, &action.sa_mask, NULL);
    culprit();
}

static void heal(int number, siginfo_t *information, void *context)
{
    (void)number;
    (void)context;
    REQUIRE(information->si_addr == page && mprotect(page, 1, PROT_WRITE) == 0);
}

UNCOUNTED static void heal_or_fail(int number, siginfo_t *information, void *context)
{
    if (information->si_addr != page)
        kill_unseen();
    heal(number, information, context);
}

static void take_routine_faults(void)
{
    page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = heal_or_fail, .sa_flags = SA_SIGINFO},
              NULL);
    for (int round = zero; round < 2000; round++) {
        *(volatile char *)page = 1;
        mprotect(page, 1, PROT_NONE);
    }
    call_leaf(1000);
    culprit();
}

static void report(int number)
{
    call_leaf(50000);
    signal(number, SIG_DFL);
    kill(getpid(), number);
}

static void recover(int number)
{
    siglongjmp(recovery, number);
}

int main(int argc, char **argv)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (SCENARIO("routine"))
        take_routine_faults();
    if (argc > 1) {
        signal(SIGSEGV, SCENARIO("report") ? report : recover);
        if (!sigsetjmp(recovery, 1))
            culprit();
        return 0;
    }
    for (way = 0; way < 12; way++) {
        pid_t child = fork();
        if (child == 0) {
            call_leaf(1000);
            crash();
        }
        int status = wait_for(child);
        dprintf(1, "%d: %s %d\n", way, WIFEXITED(status) ? "status" : "signal",
                WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    }
    return 0;
}
