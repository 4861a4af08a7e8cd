#include "life/confinement.h"

#include "arch/filter.h"
#include "arch/system.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "base/write.h"
#include "core/cycles.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "life/flush.h"
#include "life/held_file.h"
#include "life/helper_rights.h"
#include "life/hooks.h"
#include "life/save.h"
#include "life/signals.h"
#include "sample/clock.h"

#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <unistd.h>

/* A call of libc's, or of the kernel's through that, with its arguments. */
struct call {
    const struct prof_hook *hook;
    long number;
    const long *arguments;
};

typedef int short_function(long first, long second, long third, long fourth, long fifth);

static long pass_on(const struct call *call)
{
    const long *with = call->arguments;
    if (call->hook != &prof_hook_syscall)
        return ((short_function *)call->hook->original)(with[0], with[1], with[2], with[3],
                                                        with[4]);
    return ((long (*)(long, ...))call->hook->original)(call->number, with[0], with[1], with[2],
                                                       with[3], with[4], with[5]);
}

/* libc's own setuid and its kin reach every thread. */
static long make(const struct call *call)
{
    bool is_for_all = call->hook != &prof_hook_syscall &&
                      (call->number == SYS_setuid || call->number == SYS_setreuid ||
                       call->number == SYS_setresuid);
    bool has_stopped = !is_for_all && prof_helpers_follow(call->number, call->arguments);
    long result = pass_on(call);
    if (has_stopped)
        prof_helpers_restart();
    return result;
}

/* After the first time, only before a filter. */
static void hold_file(bool is_for_filter)
{
    if (!prof_process_is_own() || (!is_for_filter && !prof_save_has_yet_to_hold()))
        return;
    bool was_flushing = prof_flush_stop_if_apart();
    prof_save_and_hold(is_for_filter);
    prof_lock();
    PROF_NOTIFY(before_losing_files, );
    prof_unlock();
    if (was_flushing)
        prof_flush_start();
}

static bool allows(long number, long first, long second, long third)
{
    return prof_filters_allow(number, (const long[6]){first, second, third, sizeof(uint64_t)});
}

/* The signals whose handlers could not do their work, as far as the filters say. */
static uint64_t unusable_signals(long thread)
{
    if (!allows(SYS_rt_sigreturn, 0, 0, 0) || !allows(SYS_rt_sigprocmask, SIG_SETMASK, 1, 0))
        return PROF_ALL_SIGNALS;
    bool can_raise = allows(SYS_getpid, 0, 0, 0) && allows(SYS_gettid, 0, 0, 0);
    for (int signal = 1; can_raise && signal < NSIG; signal++)
        can_raise = allows(SYS_rt_sigaction, signal, 1, 0) &&
                    allows(SYS_tgkill, prof_process.id, thread, signal);
    return can_raise ? 0 : ~prof_signal_bit(PROF_SAMPLE_SIGNAL);
}

static bool is_installed(const struct sock_fprog *program)
{
    for (const struct prof_filter *filter = prof_filters; filter; filter = filter->earlier)
        if (filter->length == program->len &&
            prof_equal_bytes(filter->steps, program->filter, program->len * sizeof *filter->steps))
            return true;
    return false;
}

static struct prof_filter *copy_filter(const struct sock_fprog *program)
{
    /* Without memory, one that allows nothing. */
    static struct prof_filter empty;
    struct prof_filter *filter =
        prof_allocate(sizeof *filter + program->len * sizeof *filter->steps);
    if (!filter)
        return &empty;
    filter->length = program->len;
    prof_copy(filter->steps, program->filter, program->len * sizeof *filter->steps);
    return filter;
}

static void push(struct prof_filter *filter)
{
    const struct prof_filter *earlier = prof_filters;
    do
        filter->earlier = filter->length ? earlier : NULL;
    while (!atomic_compare_exchange_weak(&prof_filters, &earlier, filter));
}

/* One that lies below another thread's stays. */
static bool pop(const struct prof_filter *filter)
{
    return atomic_compare_exchange_strong(&prof_filters, &filter, filter->earlier);
}

static uint64_t surrender(uint64_t signals)
{
    prof_lock();
    uint64_t earlier = prof_signals_surrender(signals);
    prof_unlock();
    return earlier;
}

static bool covers_all_threads(const struct call *call)
{
    return call->number == SYS_seccomp && (call->arguments[1] & SECCOMP_FILTER_FLAG_TSYNC) &&
           !__libc_single_threaded;
}

static bool lets_helpers_work(void)
{
    return allows(SYS_futex, 1, FUTEX_WAIT_PRIVATE, 0) &&
           allows(SYS_futex, 1, FUTEX_WAKE_PRIVATE, 1) &&
           allows(SYS_madvise, 1, 1, MADV_DONTNEED) &&
           allows(SYS_rt_sigprocmask, SIG_BLOCK, 1, 0) && allows(SYS_exit, 0, 0, 0);
}

static long install(const struct call *call, const struct sock_fprog *program)
{
    /* For other threads to finish a call of ours that the filter would have forbidden. */
    static const struct timespec grace = {.tv_nsec = 2000000};
    static const char unsampled[] =
        "the program's seccomp filter forbids signals, so its time from then on was not sampled";
    if (!program || !program->len || !program->filter || !prof_process_is_own() ||
        is_installed(program))
        return make(call);
    struct prof_filter *filter = copy_filter(program);
    long thread = PROF_SYSTEM(gettid);
    bool is_for_all = covers_all_threads(call);
    bool may_pause = allows(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, 1);
    hold_file(true);
    prof_write_note_limit(prof_held_file());
    prof_helpers_await_start();
    push(filter);
    uint64_t signals = unusable_signals(thread);
    bool stops_helpers = !lets_helpers_work();
    bool popped = pop(filter);
    if (stops_helpers)
        PROF_NOTIFY(last_thread_end, );
    uint64_t earlier = surrender(signals);
    if (popped)
        push(filter);
    if (is_for_all && may_pause)
        PROF_SYSTEM_UNCHECKED(clock_nanosleep, CLOCK_MONOTONIC, 0, &grace, NULL);
    long result = make(call);
    if (result < 0 && pop(filter))
        surrender(earlier);
    else if (signals == PROF_ALL_SIGNALS && prof_clock_wanted())
        prof_note_loss(PROF_LOSS_OTHER, 1, unsampled);
    return result;
}

static void give_up_clock(void *unused)
{
    (void)unused;
    if (!prof_process_is_own())
        return;
    prof_cycles_give_up();
    PROF_NOTIFY(before_losing_clock, );
}

static long enter_strict_mode(const struct call *call)
{
    static struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_read, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_write, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_rt_sigreturn, 1, 0),
        BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    prof_run_locked(give_up_clock, NULL);
    return install(call, &(struct sock_fprog){sizeof steps / sizeof *steps, steps});
}

static bool changes_user(const long *users, size_t count)
{
    uid_t current = (uid_t)PROF_SYSTEM(geteuid);
    for (size_t index = 0; index < count; index++)
        if ((uid_t)users[index] != (uid_t)-1 && (uid_t)users[index] != current)
            return true;
    return false;
}

static bool leaves_no_files(int resource, const struct rlimit *limit)
{
    return (resource == RLIMIT_NOFILE || resource == RLIMIT_FSIZE) &&
           prof_is_readable((uintptr_t)limit) && limit->rlim_cur <= STDERR_FILENO;
}

static bool limits_files(long number, const long *arguments)
{
    switch (number) {
    case SYS_setuid:
    case SYS_setfsuid:
        return changes_user(arguments, 1);
    case SYS_setreuid:
        return changes_user(arguments, 2);
    case SYS_setresuid:
        return changes_user(arguments, 3);
    case SYS_capset:
        return PROF_SYSTEM(geteuid) == 0;
    case SYS_setrlimit:
        return leaves_no_files((int)arguments[0], (const struct rlimit *)arguments[1]);
    case SYS_prlimit64:
        return (!(pid_t)arguments[0] || (pid_t)arguments[0] == prof_process.id) &&
               leaves_no_files((int)arguments[1], (const struct rlimit *)arguments[2]);
    case SYS_unshare:
        return arguments[0] & CLONE_NEWNS;
    case SYS_setns:
        return !(int)arguments[1] || (arguments[1] & CLONE_NEWNS);
    default:
        return number == SYS_chroot || number == SYS_pivot_root ||
               number == SYS_landlock_restrict_self;
    }
}

bool prof_may_confine(long number)
{
    static const short numbers[] = {SYS_setuid,    SYS_setreuid,   SYS_setresuid,
                                    SYS_capset,    SYS_unshare,    SYS_setns,
                                    SYS_chroot,    SYS_pivot_root, SYS_landlock_restrict_self,
                                    SYS_prctl,     SYS_seccomp,    SYS_setrlimit,
                                    SYS_prlimit64, SYS_setfsuid,   SYS_setgid,
                                    SYS_setregid,  SYS_setresgid,  SYS_setgroups};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        if (number == numbers[index])
            return true;
    return false;
}

static long confine(const struct call *call)
{
    const long *with = call->arguments;
    bool by_option = call->number == SYS_prctl && (int)with[0] == PR_SET_SECCOMP;
    bool by_call = call->number == SYS_seccomp;
    if ((by_option && (int)with[1] == SECCOMP_MODE_FILTER) ||
        (by_call && (int)with[0] == SECCOMP_SET_MODE_FILTER))
        return install(call, (const struct sock_fprog *)with[2]);
    if ((by_option && (int)with[1] == SECCOMP_MODE_STRICT) ||
        (by_call && (int)with[0] == SECCOMP_SET_MODE_STRICT && !(int)with[1]))
        return enter_strict_mode(call);
    if (call->number == SYS_prctl && (int)with[0] == PR_SET_TSC && with[1] == PR_TSC_SIGSEGV)
        prof_run_locked(give_up_clock, NULL);
    if (limits_files(call->number, with))
        hold_file(false);
    long result = make(call);
    if (prof_system_is_filtered() &&
        (call->number == SYS_setrlimit || call->number == SYS_prlimit64))
        prof_write_note_limit(prof_held_file());
    return result;
}

long prof_confine(long number, const long arguments[6])
{
    return confine(&(struct call){&prof_hook_syscall, number, arguments});
}

/* All their arguments are integers or pointers. */
#define CONFINING_HOOK(function, number)                                                           \
    static int replace_##function(long first, long second, long third, long fourth, long fifth)    \
    {                                                                                              \
        const long arguments[] = {first, second, third, fourth, fifth, 0};                         \
        return (int)confine(&(struct call){&prof_hook_##function, number, arguments});             \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

CONFINING_HOOK(setuid, SYS_setuid);
CONFINING_HOOK(seteuid, SYS_setuid);
CONFINING_HOOK(setreuid, SYS_setreuid);
CONFINING_HOOK(setresuid, SYS_setresuid);
CONFINING_HOOK(capset, SYS_capset);
CONFINING_HOOK(unshare, SYS_unshare);
CONFINING_HOOK(setns, SYS_setns);
CONFINING_HOOK(chroot, SYS_chroot);
CONFINING_HOOK(setrlimit, SYS_setrlimit);
CONFINING_HOOK(setrlimit64, SYS_setrlimit);
CONFINING_HOOK(prlimit, SYS_prlimit64);
CONFINING_HOOK(prlimit64, SYS_prlimit64);
CONFINING_HOOK(setfsuid, SYS_setfsuid);
CONFINING_HOOK(prctl, SYS_prctl);
