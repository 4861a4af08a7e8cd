/* Ways for a process or a library to end, or a process to begin, that run no handlers. */
#include "arch/system.h"
#include "base/local.h"
#include "base/lock.h"
#include "core/discovery.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/image.h"
#include "core/process.h"
#include "core/scan.h"
#include "life/confinement.h"
#include "life/fork.h"
#include "life/held_file.h"
#include "life/hooks.h"
#include "life/last_moments.h"
#include "life/own_kill.h"
#include "life/save.h"

#include <dlfcn.h>
#include <linux/sched.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/single_threaded.h>
#include <unistd.h>

static void replace_exit(int status)
{
    prof_prepare_exit(status);
    PROF_ORIGINAL(_exit)(status);
}

static long end_bare_fork(long child)
{
    if (child == 0) {
        prof_helpers_forbid();
        prof_fork_child();
        PROF_NOTIFY(restart_helpers, );
    } else {
        prof_fork_parent();
    }
    return child;
}

static pid_t replace_bare_fork(void)
{
    /* In a static link, fork's own call arrives here too. */
    if (prof_fork_is_under_way())
        return PROF_ORIGINAL(_Fork)();
    prof_fork_prepare();
    return (pid_t)end_bare_fork(PROF_ORIGINAL(_Fork)());
}

static bool copies_process(long flags)
{
    return !(flags & (CLONE_VM | CLONE_SETTLS)) && prof_process_is_own();
}

struct clone_start {
    int (*routine)(void *);
    void *argument;
};

/* libc ends the child by a system call of its own. */
static int run_clone(void *pointer)
{
    const struct clone_start *start = pointer;
    end_bare_fork(0);
    int status = start->routine(start->argument);
    prof_prepare_exit(status);
    return status;
}

typedef long clone_function(int (*routine)(void *), void *stack, long flags, void *argument,
                            long fifth, long sixth, long seventh);

clone_function libc_clone __asm__("__clone");

/* No standard reserves the name, so it may be a function of the program's, with any arguments. */
static long replace_clone(int (*routine)(void *), void *stack, long flags, void *argument,
                          long fifth, long sixth, long seventh)
{
    clone_function *original = (clone_function *)prof_hook_clone.original;
    if (original != libc_clone || !routine || !copies_process(flags))
        return original(routine, stack, flags, argument, fifth, sixth, seventh);
    struct clone_start start = {routine, argument};
    prof_fork_prepare();
    return end_bare_fork((int)original(run_clone, stack, flags, &start, fifth, sixth, seventh));
}

static bool is_like_fork(long number, long first, long second)
{
    if (number == SYS_clone3) {
        const struct clone_args *arguments = (const struct clone_args *)first;
        return prof_is_readable((uintptr_t)arguments) &&
               prof_is_readable((uintptr_t)&arguments->stack) && !arguments->stack &&
               copies_process((long)arguments->flags);
    }
    return number == SYS_fork ? copies_process(0)
                              : number == SYS_clone && !second && copies_process(first);
}

static long replace_syscall(long number, long first, long second, long third, long fourth,
                            long fifth, long sixth)
{
    if (prof_may_confine(number))
        return prof_confine(number, (const long[]){first, second, third, fourth, fifth, sixth});
    if (number == SYS_execve || number == SYS_execveat || number == SYS_close_range) {
        const struct prof_hook *hook = number == SYS_execve     ? &prof_hook_execve
                                       : number == SYS_execveat ? &prof_hook_execveat
                                                                : &prof_hook_close_range;
        return ((int (*)(long, long, long, long, long))hook->replacement)(first, second, third,
                                                                          fourth, fifth);
    }
    if (number == SYS_close && (int)first == prof_held_file())
        return ((int (*)(int))prof_hook_close.replacement)((int)first);
    if (is_like_fork(number, first, second)) {
        prof_fork_prepare();
        return end_bare_fork(PROF_ORIGINAL(syscall)(number, first, second, third, fourth, fifth));
    }
    if (number == SYS_exit_group || (number == SYS_exit && __libc_single_threaded))
        prof_prepare_exit((int)first);
    /* This is how a program in seccomp's strict mode ends, and it may well be the last thread. */
    else if (number == SYS_exit && prof_system_is_filtered())
        prof_save_profile(PROF_ENDING_EXIT, 0);
    prof_expect_kill(number, first, second, third);
    return PROF_ORIGINAL(syscall)(number, first, second, third, fourth, fifth, sixth);
}

static void wind_up_parent(void *unused)
{
    (void)unused;
    prof_save_profile(PROF_ENDING_EXIT, 0);
    PROF_NOTIFY(before_daemon, );
}

/* The parent ends inside libc. */
static int replace_daemon(int keeps_directory, int keeps_descriptors)
{
    if (prof_process_is_own())
        prof_run_locked(wind_up_parent, NULL);
    prof_helpers_await_fork();
    return prof_helpers_after_fork(PROF_ORIGINAL(daemon)(keeps_directory, keeps_descriptors));
}

static void count_closing(int change)
{
    prof_lock();
    prof_images_closing += (unsigned)change;
    prof_local.closing_depth += (uint32_t)change;
    prof_unlock();
}

/* The first scan is the last chance to learn of a library that has samples but is not instrumented.
 */
static int replace_dlclose(void *handle)
{
    prof_scan_images();
    count_closing(1);
    int result = PROF_ORIGINAL(dlclose)(handle);
    prof_scan_images();
    count_closing(-1);
    return result;
}

PROF_HOOK(_exit, replace_exit);
PROF_HOOK(_Exit, replace_exit);
PROF_HOOK(syscall, replace_syscall);
PROF_HOOK(_Fork, replace_bare_fork);
PROF_HOOK(clone, replace_clone);
PROF_HOOK(daemon, replace_daemon);
PROF_HOOK(dlclose, replace_dlclose);
