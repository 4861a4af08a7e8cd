/* Keeps threads sampled that block all signals, as the workers of most servers do.
 *
 * When the program blocks both the sampling signal and SIGSTKFLT, which nothing uses and only a
 * full set contains, the former stays unblocked and the latter stands for it. The kernel thus keeps
 * the pretence right across siglongjmp, setcontext and the return from a handler. */
#include "arch/system.h"
#include "core/local.h"
#include "hooks/hooks.h"
#include "sample/clock.h"

#include <errno.h>
#include <pthread.h>

#define SAMPLE prof_signal_bit(PROF_SAMPLE_SIGNAL)
#define WITNESS prof_signal_bit(SIGSTKFLT)

typedef int mask_function(int how, const sigset_t *signals, sigset_t *earlier);

bool prof_mask_hides_sample_signal(uint64_t mask)
{
    return prof_local.hides_sample_signal && (mask & WITNESS) && !(mask & SAMPLE);
}

static uint64_t combine(int how, uint64_t mask, uint64_t signals)
{
    if (how == SIG_SETMASK)
        return signals;
    return how == SIG_BLOCK ? mask | signals : mask & ~signals;
}

static bool hides(uint64_t believed)
{
    return (believed & SAMPLE) && (believed & WITNESS);
}

/* The flag matters only while the witness is blocked. It is left alone otherwise, so that it still
 * holds when the kernel restores an earlier mask. */
static void note_belief(uint64_t believed)
{
    if (believed & WITNESS)
        prof_local.hides_sample_signal = believed & SAMPLE;
}

static int change_mask(mask_function *original, int how, const sigset_t *signals, sigset_t *earlier)
{
    if (!prof_clock_wanted() || prof_local.lock_depth ||
        (how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK))
        return original(how, signals, earlier);
    bool hid = prof_local.hides_sample_signal;
    uint64_t asked = signals ? signals->__val[0] : 0;
    sigset_t passed = {{how != SIG_UNBLOCK && hides(asked) ? asked & ~SAMPLE : asked}};
    sigset_t before;
    /* A handler may run before the call returns, and must already see the new state. */
    if (signals)
        note_belief(combine(how, hid ? SAMPLE | WITNESS : 0, asked));
    prof_local.unblocking_sample_signal = true;
    int result = original(how, signals ? &passed : NULL, &before);
    prof_local.unblocking_sample_signal = false;
    if (result != 0)
        return result;
    uint64_t real = before.__val[0];
    uint64_t believed = hid && (real & WITNESS) ? real | SAMPLE : real;
    if (earlier)
        earlier->__val[0] = believed;
    if (!signals)
        return 0;
    believed = combine(how, believed, asked);
    note_belief(believed);
    if ((believed & SAMPLE) && !hides(believed) && !(combine(how, real, passed.__val[0]) & SAMPLE))
        prof_change_mask(SIG_BLOCK, SAMPLE);
    return 0;
}

static int replace_sigprocmask(int how, const sigset_t *signals, sigset_t *earlier)
{
    return change_mask(PROF_ORIGINAL(sigprocmask), how, signals, earlier);
}

static int replace_pthread_sigmask(int how, const sigset_t *signals, sigset_t *earlier)
{
    return change_mask(PROF_ORIGINAL(pthread_sigmask), how, signals, earlier);
}

/* A thread that waits for all signals must not be handed a tick. */
static int replace_sigtimedwait(const sigset_t *signals, siginfo_t *information,
                                const struct timespec *timeout)
{
    if (!(signals->__val[0] & SAMPLE))
        return PROF_ORIGINAL(sigtimedwait)(signals, information, timeout);
    siginfo_t own;
    information = information ? information : &own;
    uint64_t start = timeout ? prof_read_clock(CLOCK_MONOTONIC) : 0;
    int signal = PROF_ORIGINAL(sigtimedwait)(signals, information, timeout);
    while (signal > 0 && prof_clock_sent(information)) {
        struct timespec left = {0};
        if (timeout) {
            uint64_t limit = (uint64_t)timeout->tv_sec * PROF_SECOND + (uint64_t)timeout->tv_nsec;
            uint64_t spent = prof_read_clock(CLOCK_MONOTONIC) - start;
            left = prof_timespec(limit > spent ? limit - spent : 0);
        }
        signal = PROF_ORIGINAL(sigtimedwait)(signals, information, timeout ? &left : NULL);
    }
    return signal;
}

static int replace_sigwaitinfo(const sigset_t *signals, siginfo_t *information)
{
    return replace_sigtimedwait(signals, information, NULL);
}

static int replace_sigwait(const sigset_t *signals, int *signal)
{
    if (!(signals->__val[0] & SAMPLE))
        return PROF_ORIGINAL(sigwait)(signals, signal);
    int result = 0;
    do
        result = replace_sigwaitinfo(signals, NULL);
    while (result < 0 && errno == EINTR);
    if (result < 0)
        return errno;
    *signal = result;
    return 0;
}

PROF_HOOK(sigprocmask, replace_sigprocmask);
PROF_HOOK(pthread_sigmask, replace_pthread_sigmask);
PROF_HOOK(sigtimedwait, replace_sigtimedwait);
PROF_HOOK(sigwaitinfo, replace_sigwaitinfo);
PROF_HOOK(sigwait, replace_sigwait);
