/* Keeps a tick that found its signal blocked from ending the program's waits, and tells a
 * handler the mask of the wait that it ends. */
#include "arch/context.h"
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

/* A call that has a mask of its own. A handler's context holds only the thread's. */
struct wait {
    const sigset_t *mask;
    uintptr_t seal;
};

static PROF_THREAD_LOCAL const struct wait *volatile latest_wait;

/* A handler may have left the latest wait by longjmp, or may be making a call of its own, below a
 * signal's frame. */
const sigset_t *prof_mask_of_ended_wait(const ucontext_t *context)
{
    enum { LIBC_STACK_USE = 512 };
    const struct wait *wait = latest_wait;
    uintptr_t depth = (uintptr_t)wait - prof_context_register(context, PROF_REGISTER_STACK);
    bool has_ended = prof_context_follows_system_call(context) &&
                     (long)prof_context_register(context, PROF_REGISTER_RESULT) == -EINTR;
    return has_ended && depth < LIBC_STACK_USE && wait->seal == ~(uintptr_t)wait ? wait->mask
                                                                                 : NULL;
}

typedef int masked_wait(long first, long second, long third, long fourth, long fifth, long sixth);

/* A tick that the mask lets in ends the call before it has waited at all, so the call is simply
 * made again. */
static int wait_with_mask(const struct prof_hook *hook, const long with[6], long mask)
{
    const struct wait *outer = latest_wait;
    struct wait wait = {(const sigset_t *)mask, ~(uintptr_t)&wait};
    latest_wait = &wait;
    int saved_errno = errno;
    int result = 0;
    do {
        errno = saved_errno;
        prof_local.tick_ended_wait = false;
        result =
            ((masked_wait *)hook->original)(with[0], with[1], with[2], with[3], with[4], with[5]);
    } while (result < 0 && prof_local.tick_ended_wait);
    latest_wait = outer;
    return result;
}

/* All their arguments are integers or pointers. */
#define MASKED_WAIT_HOOK(function, mask)                                                           \
    static int replace_##function(long first, long second, long third, long fourth, long fifth,    \
                                  long sixth)                                                      \
    {                                                                                              \
        const long arguments[] = {first, second, third, fourth, fifth, sixth};                     \
        return wait_with_mask(&prof_hook_##function, arguments, mask);                             \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

MASKED_WAIT_HOOK(sigsuspend, first);
MASKED_WAIT_HOOK(pselect, sixth);
MASKED_WAIT_HOOK(ppoll, fourth);
MASKED_WAIT_HOOK(__ppoll_chk, fourth);
MASKED_WAIT_HOOK(epoll_pwait, fifth);
MASKED_WAIT_HOOK(epoll_pwait2, fifth);
