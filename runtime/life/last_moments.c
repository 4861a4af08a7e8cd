/* Nothing here reads a variable that it has not just set, until the watch is on. That includes what
 * PROF_SYSTEM knows of filters, which cannot forbid these calls while the runtime has handlers. */
#include "life/last_moments.h"

#include "arch/life/signal_frame.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/write.h"
#include "core/process.h"
#include "life/save.h"

#include <sys/mman.h>

/* In seconds: for saving to write nothing, and to go on at all. */
enum { IDLE_LIMIT = 6, TIME_LIMIT = 40 };

/* Nothing else uses it. */
enum { WATCH_SIGNAL = SIGSTKFLT };

/* Tells a thread's claim from what may have been written over the word. */
#define CLAIM UINT64_C(0x9e3779b900000000)

static _Atomic uint64_t claim;

/* Read-only once it is set, as a save that goes by damaged sizes may write anywhere. */
static volatile struct {
    _Alignas(PROF_PAGE_SIZE) int signal; /* or 0 for an exit */
    int status;
    uint64_t claim;
} fate;

static volatile struct {
    unsigned seconds, idle_seconds;
    uint32_t progress;
} watch;

static void set_action(int signal, struct prof_action action)
{
    PROF_SYSTEM_UNCHECKED(rt_sigaction, signal, &action, NULL, sizeof action.mask);
}

static void set_mask(uint64_t signals)
{
    PROF_SYSTEM_UNCHECKED(rt_sigprocmask, SIG_SETMASK, &signals, NULL, sizeof signals);
}

static void raise_with_default(int signal, const siginfo_t *information)
{
    set_action(signal, (struct prof_action){.handler = SIG_DFL});
    set_mask(PROF_ALL_SIGNALS);
    long process = PROF_SYSTEM_UNCHECKED(getpid);
    long thread = PROF_SYSTEM_UNCHECKED(gettid);
    if (!information ||
        PROF_SYSTEM_UNCHECKED(rt_tgsigqueueinfo, process, thread, signal, information) < 0)
        PROF_SYSTEM_UNCHECKED(tgkill, process, thread, signal);
}

static void meet_fate(void)
{
    int signal = fate.signal;
    if (signal) {
        raise_with_default(signal, NULL);
        set_mask(~prof_signal_bit(signal));
    }
    PROF_SYSTEM_UNCHECKED(exit_group, signal ? 128 + signal : fate.status);
}

static uint64_t own_claim(void)
{
    return CLAIM | (uint32_t)PROF_SYSTEM_UNCHECKED(gettid);
}

static void wait_for_end(void)
{
    for (int second = 0; second < TIME_LIMIT; second++)
        PROF_SYSTEM(nanosleep, &(struct timespec){.tv_sec = 1}, NULL);
}

static void handle_fault(int signal, siginfo_t *information, void *context)
{
    (void)signal;
    (void)information;
    (void)context;
    if (fate.claim != own_claim())
        wait_for_end();
    meet_fate();
}

static void handle_second(int signal, siginfo_t *information, void *context)
{
    (void)signal;
    (void)information;
    (void)context;
    uint32_t progress = prof_write_progress();
    watch.idle_seconds = progress == watch.progress ? watch.idle_seconds + 1 : 0;
    watch.progress = progress;
    if (watch.idle_seconds >= IDLE_LIMIT || ++watch.seconds >= TIME_LIMIT)
        meet_fate();
}

/* Fails if a thread is already ending the process. */
static bool begin_watch(int signal, int status)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    uint64_t found = claim;
    if (found >> 32 == CLAIM >> 32 || !atomic_compare_exchange_strong(&claim, &found, own_claim()))
        return false;
    fate.signal = signal;
    fate.status = status;
    fate.claim = own_claim();
    watch.seconds = watch.idle_seconds = 0;
    uint64_t signals = prof_signal_bit(WATCH_SIGNAL);
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        set_action(faults[index], prof_action_for(handle_fault, SA_ONSTACK, PROF_ALL_SIGNALS));
        signals |= prof_signal_bit(faults[index]);
    }
    set_action(WATCH_SIGNAL, prof_action_for(handle_second, SA_RESTART, PROF_ALL_SIGNALS));
    set_mask(~signals);
    PROF_SYSTEM(mprotect, &fate, sizeof fate, PROT_READ);
    prof_keep_signals_open(signals);

    struct prof_timer_event event = {
        .signal = WATCH_SIGNAL, .method = SIGEV_THREAD_ID, .thread = (int)(uint32_t)claim};
    int timer = 0;
    if (PROF_SYSTEM(timer_create, CLOCK_MONOTONIC, &event, &timer) == 0)
        PROF_SYSTEM(timer_settime, timer, 0, (&(struct itimerspec){{1, 0}, {1, 0}}), NULL);
    return true;
}

/* Returns whether it did. The lock is never given back, so that no other thread gets to exit first.
 */
static bool finish_under_watch(const siginfo_t *information, const ucontext_t *context, int status)
{
    if (PROF_SYSTEM_UNCHECKED(getpid) != prof_process.id)
        return false;
    if (!begin_watch(information ? information->si_signo : 0, status)) {
        if (claim != own_claim())
            wait_for_end();
        return false;
    }
    prof_local.crashing = true;
    prof_lock();
    prof_finish(information, context);
    return true;
}

void prof_die_of_signal(const siginfo_t *information, const ucontext_t *context)
{
    int signal = information->si_signo;
    /* Only the plainest way to send a signal is sure to pass a filter. */
    bool keeps_information =
        finish_under_watch(information, context, 0) && !prof_system_is_filtered();
    raise_with_default(signal, keeps_information ? information : NULL);
}

void prof_prepare_exit(int status)
{
    if (prof_local.crashing && !prof_system_is_filtered())
        finish_under_watch(NULL, NULL, status);
    else
        prof_finish_at_exit();
}
