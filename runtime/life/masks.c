/* The workers of most servers block all signals. They could then not be sampled, and a fault would
 * kill the process without a profile.
 *
 * So when the program blocks SIGSTKFLT, which nothing uses and only a full set contains, the
 * signals that the runtime needs stay unblocked, and SIGSTKFLT is the sentinel that says they are
 * meant to be blocked. The kernel thus keeps the pretence right across siglongjmp, setcontext and
 * the return from a handler. */
#include "arch/system.h"
#include "base/local.h"
#include "core/feature.h"
#include "life/hooks.h"
#include "life/signals.h"

#include <pthread.h>
#include <signal.h>

#define SENTINEL prof_signal_bit(SIGSTKFLT)

typedef int mask_function(int how, const sigset_t *signals, sigset_t *earlier);

uint64_t prof_mask_hides(uint64_t mask)
{
    return mask & SENTINEL ? prof_local.hidden_signals & ~mask : 0;
}

/* A handler on the kernel's alternate stack may have no room for a sample. */
static bool is_on_signal_stack(void)
{
    stack_t stack;
    return PROF_SYSTEM(sigaltstack, NULL, &stack) == 0 && (stack.ss_flags & SS_ONSTACK);
}

uint64_t prof_mask_adopt(void)
{
    uint64_t mask = prof_change_mask(SIG_BLOCK, 0);
    uint64_t to_hide = mask & SENTINEL ? mask & prof_signals_claim() : 0;
    if (!to_hide || prof_local.lock_depth || is_on_signal_stack())
        return mask;
    prof_local.hidden_signals |= to_hide;
    prof_change_mask(SIG_UNBLOCK, to_hide);
    return mask & ~to_hide;
}

static uint64_t combine(int how, uint64_t mask, uint64_t signals)
{
    if (how == SIG_SETMASK)
        return signals;
    return how == SIG_BLOCK ? mask | signals : mask & ~signals;
}

/* The hidden signals matter only while the sentinel is blocked. They are left alone otherwise, so
 * that they still hold when the kernel restores an earlier mask. */
static void note_belief(uint64_t believed, uint64_t hideable)
{
    if (believed & SENTINEL)
        prof_local.hidden_signals = believed & hideable;
}

static int change_mask(mask_function *original, int how, const sigset_t *signals, sigset_t *earlier)
{
    if (prof_local.lock_depth ||
        (signals && how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK))
        return original(how, signals, earlier);
    how = signals ? how : SIG_BLOCK;
    uint64_t asked = signals ? prof_signal_word(signals) : 0;
    uint64_t hidden = prof_local.hidden_signals;
    uint64_t to_hide = how != SIG_UNBLOCK && (asked & SENTINEL) ? prof_signals_claim() : 0;
    sigset_t passed = {{asked & ~to_hide}};
    sigset_t before;
    /* A handler may run before the call returns, and must already see the new state. */
    note_belief(combine(how, hidden ? hidden | SENTINEL : 0, asked), hidden | to_hide);
    prof_local.unblocking_sample_signal = true;
    int result = original(how, &passed, &before);
    prof_local.unblocking_sample_signal = false;
    if (result != 0)
        return result;
    uint64_t real = prof_signal_word(&before);
    uint64_t believed = real & SENTINEL ? real | hidden : real;
    if (earlier)
        prof_signal_set_word(earlier, believed);
    believed = combine(how, believed, asked);
    note_belief(believed, hidden | to_hide);
    /* Without its sentinel a hidden signal has to be blocked in earnest. */
    uint64_t after = combine(how, real, prof_signal_word(&passed));
    uint64_t exposed = believed & SENTINEL ? 0 : believed & ~after;
    if (exposed)
        prof_change_mask(SIG_BLOCK, exposed);
    prof_signals_note_mask(real, after | exposed);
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

PROF_HOOK(sigprocmask, replace_sigprocmask);
PROF_HOOK(pthread_sigmask, replace_pthread_sigmask);

static void adopt_mask(void)
{
    prof_mask_adopt();
}

const struct prof_feature prof_masks_feature = {.thread_found = adopt_mask};
