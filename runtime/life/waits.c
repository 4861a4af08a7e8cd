/* Keeps a tick that found its signal blocked from ending the program's waits. */
#include "arch/system.h"
#include "base/local.h"
#include "life/hooks.h"
#include "life/signals.h"
#include "sample/clock.h"

#include <errno.h>
#include <sys/signalfd.h>

static bool includes_tick(const sigset_t *signals)
{
    return prof_signal_word(signals) & prof_signal_bit(PROF_SAMPLE_SIGNAL);
}

/* A thread that waits for all signals must not be handed a tick. */
static int replace_sigtimedwait(const sigset_t *signals, siginfo_t *information,
                                const struct timespec *timeout)
{
    if (!includes_tick(signals))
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
    if (!includes_tick(signals))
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

static int replace_signalfd(int descriptor, const sigset_t *signals, int flags)
{
    int result = PROF_ORIGINAL(signalfd)(descriptor, signals, flags);
    if (result >= 0 && includes_tick(signals))
        prof_signals_note_reader();
    return result;
}

PROF_HOOK(signalfd, replace_signalfd);
PROF_HOOK(sigtimedwait, replace_sigtimedwait);
PROF_HOOK(sigwaitinfo, replace_sigwaitinfo);
PROF_HOOK(sigwait, replace_sigwait);

typedef int masked_wait(long first, long second, long third, long fourth, long fifth, long sixth);

/* These calls have a mask of their own. A tick that it lets in ends the call before it has waited
 * at all, so the call is simply made again. All their arguments are integers or pointers. */
#define MASKED_WAIT_HOOK(function)                                                                 \
    static int replace_##function(long first, long second, long third, long fourth, long fifth,    \
                                  long sixth)                                                      \
    {                                                                                              \
        masked_wait *original = (masked_wait *)prof_hook_##function.original;                      \
        int saved_errno = errno;                                                                   \
        for (;; errno = saved_errno) {                                                             \
            prof_local.tick_ended_wait = false;                                                    \
            int result = original(first, second, third, fourth, fifth, sixth);                     \
            if (result >= 0 || !prof_local.tick_ended_wait)                                        \
                return result;                                                                     \
        }                                                                                          \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

MASKED_WAIT_HOOK(sigsuspend);
MASKED_WAIT_HOOK(pselect);
MASKED_WAIT_HOOK(ppoll);
MASKED_WAIT_HOOK(__ppoll_chk);
MASKED_WAIT_HOOK(epoll_pwait);
MASKED_WAIT_HOOK(epoll_pwait2);
