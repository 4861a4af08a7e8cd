#include "core/helper.h"

#include "arch/filter.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "core/counters.h"
#include "core/feature.h"
#include "core/process.h"
#include "hooks/hook.h"

#include <errno.h>
#include <linux/close_range.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { HELPER_LIMIT = 8, NAP = 1000000, NAP_LIMIT = 2000 };

/* All that have been started in this process. */
static struct prof_helper *_Atomic helpers[HELPER_LIMIT];

static struct {
    long number, arguments[3];
} call;

static bool forbidden;
static _Atomic uint32_t starting;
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
    for (size_t index = 0; index < HELPER_LIMIT; index++)
        helpers[index] = NULL;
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
    helper->id = (int)PROF_SYSTEM(gettid);
    PROF_SYSTEM(prctl, PR_SET_NAME, "profpass");
    starting--;
    helper->run(helper);
    return NULL;
}

/* libc makes these calls for a thread, and tries clone if it is told that clone3 does not exist. */
static bool may_create_thread(void)
{
    const long flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                       CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
    const long none[6] = {0};
    return prof_filters_allow(SYS_rseq, none) && prof_filters_tolerate(SYS_set_robust_list, none) &&
           prof_filters_tolerate(SYS_clone3, none) &&
           (prof_filters_allow(SYS_clone3, none) ||
            prof_filters_allow(SYS_clone, (const long[6]){flags}));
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

static void enlist(struct prof_helper *helper)
{
    for (size_t index = 0; index < HELPER_LIMIT; index++) {
        struct prof_helper *found = NULL;
        if (atomic_compare_exchange_strong(&helpers[index], &found, helper) || found == helper)
            return;
    }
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
    enlist(helper);
    return -error;
}

/* Sleeps briefly, unless the word is 0. Returns false once a wait has had enough of these. */
static bool nap(const _Atomic uint32_t *word, int *count)
{
    uint32_t value = *word;
    if (value)
        PROF_SYSTEM(futex, word, FUTEX_WAIT_PRIVATE, value, &(struct timespec){.tv_nsec = NAP});
    return *word && ++*count < NAP_LIMIT;
}

void prof_helpers_await_start(void)
{
    for (int naps = 0; nap(&starting, &naps);)
        continue;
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
    if (helper->has_call) {
        prof_system_call(call.number, call.arguments[0], call.arguments[1], call.arguments[2], 0, 0,
                         0);
        helper->has_call = false;
        PROF_SYSTEM(futex, &helper->has_call, FUTEX_WAKE_PRIVATE, 1);
    }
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

/* Also ends a wait for descriptors, by the signal with which libc carries out setuid. Its handler
 * ignores one that was queued. Returns false if the thread is gone. */
static bool rouse(struct prof_helper *helper)
{
    enum { LIBC_SIGNAL = 33 };
    prof_helper_wake(helper);
    const long none[6] = {0};
    return !prof_filters_allow(SYS_getpid, none) || !prof_filters_allow(SYS_rt_sigreturn, none) ||
           PROF_SYSTEM(rt_tgsigqueueinfo, prof_process.id, helper->id, LIBC_SIGNAL,
                       &(siginfo_t){.si_code = SI_QUEUE}) != -ESRCH;
}

bool prof_helpers_exist(void)
{
    for (size_t index = 0; !forbidden && index < HELPER_LIMIT && helpers[index]; index++)
        if (helpers[index]->running)
            return true;
    return false;
}

void prof_helpers_call(long number, const long arguments[3])
{
    prof_helpers_await_start();
    call.number = number;
    prof_copy(call.arguments, arguments, sizeof call.arguments);
    for (size_t index = 0; index < HELPER_LIMIT && helpers[index]; index++) {
        struct prof_helper *helper = helpers[index];
        helper->has_call = helper->running;
        for (int naps = 0; helper->has_call && rouse(helper) && nap(&helper->has_call, &naps);)
            continue;
        helper->has_call = false;
    }
}

void prof_helpers_restart(void)
{
    int saved_errno = errno;
    if (may_create_thread())
        PROF_NOTIFY(restart_helpers, );
    errno = saved_errno;
}

void prof_helper_stop(struct prof_helper *helper)
{
    if (forbidden || !helper->running || atomic_exchange(&helper->stopping, true))
        return;
    rouse(helper);
    int cancellation = 0;
    prof_local.inside++;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_join(helper->thread, NULL);
    pthread_setcancelstate(cancellation, NULL);
    prof_local.inside--;
    /* The kernel counts the thread for a moment longer. */
    _Atomic uint32_t unchanging = 1;
    for (int naps = 0;
         PROF_SYSTEM(tgkill, prof_process.id, helper->id, 0) == 0 && nap(&unchanging, &naps);)
        continue;
    helper->running = false;
}

void prof_helpers_forbid(void)
{
    forbidden = true;
}
