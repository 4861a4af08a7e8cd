#include "core/helper.h"

#include "arch/filter.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/counters.h"
#include "core/feature.h"
#include "hooks/hook.h"

#include <errno.h>
#include <linux/close_range.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static bool forbidden;
static atomic_int starting;
static _Atomic uint64_t total_time;

/* Creating a thread calls the program's allocator, which may be locked in a child until the
 * program's own handlers of fork have run. Those come after the runtime's. */
static PROF_THREAD_LOCAL bool sees_fork_return;
static bool restart_is_due;

static void restart(void)
{
    if (!restart_is_due)
        return;
    restart_is_due = false;
    PROF_NOTIFY(restart_helpers, );
}

void prof_helpers_fork_child(void)
{
    starting = 0;
    restart_is_due = true;
    if (!sees_fork_return)
        restart();
}

void prof_helpers_await_fork(void)
{
    sees_fork_return = true;
}

int prof_helpers_after_fork(int result)
{
    sees_fork_return = false;
    restart();
    return result;
}

static pid_t replace_fork(void);
PROF_HOOK(fork, replace_fork);

static pid_t replace_fork(void)
{
    prof_helpers_await_fork();
    return prof_helpers_after_fork(PROF_ORIGINAL(fork)());
}

static void *run_helper(void *record)
{
    struct prof_helper *helper = record;
    prof_local.inside = 1;
    prof_local.ended = true;
    prof_local.exit_rounds = PROF_EXIT_ROUND_LIMIT;
    if (helper->private_descriptors &&
        PROF_SYSTEM(close_range, 0, UINT32_MAX, CLOSE_RANGE_UNSHARE) == 0)
        prof_messages_leave_for_others();
    else
        helper->shares_descriptors = true;
    PROF_SYSTEM(prctl, PR_SET_NAME, "profpass");
    starting--;
    helper->run(helper);
    return NULL;
}

/* libc tries the second if it is told that the first does not exist. */
static bool may_create_thread(void)
{
    const long flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                       CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
    return prof_filters_allow(SYS_clone3, (const long[6]){0}) ||
           prof_filters_allow(SYS_clone, (const long[6]){flags});
}

/* On memory of the runtime's, which a crash handler's test leaves alone (base/memory.h). It is
 * large enough that life/threads.c does not replace it. */
static int create_thread(struct prof_helper *helper)
{
    enum { COUNTERS_FACTOR = 8 };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (!helper->stack) {
        pthread_attr_getstacksize(&attributes, &helper->stack_size);
        helper->stack_size += COUNTERS_FACTOR * prof_counters_thread_size();
        helper->stack = prof_map(helper->stack_size);
    }
    if (!helper->stack)
        return ENOMEM;
    pthread_attr_setstack(&attributes, helper->stack, helper->stack_size);
    return pthread_create(&helper->thread, &attributes, run_helper, helper);
}

int prof_helper_start(struct prof_helper *helper)
{
    helper->running = false;
    if (forbidden || !may_create_thread())
        return -EPERM;
    if (!prof_hook_fork.original)
        prof_hooks_install((struct prof_hook *const[]){&prof_hook_fork, NULL});
    helper->shares_descriptors = false;
    helper->stopping = false;
    helper->woken = 0;
    helper->cpu_time = 0;
    /* This leaves out libc's own signals, with which it carries out setuid in every thread. */
    sigset_t signals;
    sigfillset(&signals);
    uint64_t mask = prof_change_mask(SIG_SETMASK, prof_signal_word(&signals));
    int saved_errno = errno;
    prof_local.inside++;
    starting++;
    int error = create_thread(helper);
    starting -= error != 0;
    prof_local.inside--;
    errno = saved_errno;
    prof_change_mask(SIG_SETMASK, mask);
    helper->running = error == 0;
    return -error;
}

void prof_helpers_await_start(void)
{
    enum { PAUSE = 100000, PAUSE_LIMIT = 10000 };
    for (int pauses = 0; starting > 0 && pauses < PAUSE_LIMIT; pauses++)
        PROF_SYSTEM(nanosleep, &(struct timespec){.tv_nsec = PAUSE}, NULL);
}

bool prof_helper_wait(struct prof_helper *helper, uint64_t nanoseconds)
{
    uint64_t cpu_time = prof_read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (cpu_time > helper->cpu_time) {
        total_time += cpu_time - helper->cpu_time;
        helper->cpu_time = cpu_time;
    }
    struct timespec timeout = prof_timespec(nanoseconds);
    if (!helper->stopping)
        PROF_SYSTEM(futex, &helper->woken, FUTEX_WAIT_PRIVATE, 0, &timeout);
    helper->woken = 0;
    return !helper->stopping;
}

void prof_helper_wake(struct prof_helper *helper)
{
    if (!atomic_exchange(&helper->woken, 1))
        PROF_SYSTEM(futex, &helper->woken, FUTEX_WAKE_PRIVATE, 1);
}

uint64_t prof_helpers_time(void)
{
    return total_time;
}

void prof_helper_stop(struct prof_helper *helper)
{
    if (forbidden || !helper->running || atomic_exchange(&helper->stopping, true))
        return;
    prof_helper_wake(helper);
    int cancellation = 0;
    prof_local.inside++;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_join(helper->thread, NULL);
    pthread_setcancelstate(cancellation, NULL);
    prof_local.inside--;
    helper->running = false;
}

void prof_helpers_forbid(void)
{
    forbidden = true;
}
