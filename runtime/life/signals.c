#include "life/signals.h"

#include "arch/system.h"
#include "base/lock.h"
#include "core/process.h"
#include "life/delivery.h"
#include "sample/clock.h"

enum { STANDARD_SIGNAL_LIMIT = 32 };

static struct prof_action program_actions[NSIG];
static bool replaced[NSIG];
static uint64_t surrendered;
static atomic_bool has_reader;

static long change_action(int signal, const struct prof_action *action, struct prof_action *earlier)
{
    return PROF_SYSTEM(rt_sigaction, signal, action, earlier, sizeof action->mask);
}

static bool is_own(const struct prof_action *action)
{
    return action->full_handler == prof_signal_entry || action->full_handler == prof_signal_end;
}

static bool ends_ordinary_process(int signal)
{
    switch (signal) {
    case SIGKILL:
    case SIGSTOP:
    case SIGTSTP:
    case SIGTTIN:
    case SIGTTOU:
    case SIGCONT:
    case SIGCHLD:
    case SIGURG:
    case SIGWINCH:
        return false;
    default:
        return signal < STANDARD_SIGNAL_LIMIT || signal >= SIGRTMIN;
    }
}

/* The first process of a container is immune to signals that it does not handle. */
static bool is_fatal_by_default(int signal)
{
    return prof_process.id != 1 && ends_ordinary_process(signal);
}

bool prof_signal_is_for_samples(int signal)
{
    return signal == PROF_SAMPLE_SIGNAL && prof_clock_wanted();
}

bool prof_signal_is_for_snapshots(int signal)
{
    return signal == prof_process.options.snapshot_signal && prof_process.writes_profile;
}

static bool is_in_use(int signal)
{
    return prof_signal_is_for_samples(signal) || prof_signal_is_for_snapshots(signal);
}

static bool needs_handler(int signal, const struct prof_action *action)
{
    if (prof_process.privileged || (surrendered & prof_signal_bit(signal)))
        return false;
    if (is_in_use(signal) || prof_signal_is_fault(signal) ||
        (prof_action_has_handler(action) &&
         (action->flags & SA_ONSTACK || prof_mask_is_full(action->mask))))
        return true;
    if (!is_fatal_by_default(signal))
        return false;
    /* In the last two cases the default comes back without a call that could be seen. */
    return action->handler == SIG_DFL || signal == SIGABRT ||
           (prof_action_has_handler(action) && (action->flags & SA_RESETHAND));
}

static struct prof_action stand_in_for(int signal, const struct prof_action *action)
{
    unsigned long flags = SA_RESTART | SA_ONSTACK;
    if (prof_action_has_handler(action))
        flags = action->flags & (flags | SA_NOCLDSTOP | SA_NOCLDWAIT);
    if (prof_signal_is_for_samples(signal) || prof_signal_is_fault(signal))
        flags |= SA_ONSTACK;
    bool ends = action->handler == SIG_DFL && !is_in_use(signal);
    return prof_action_for(ends ? prof_signal_end : prof_signal_entry, flags, PROF_ALL_SIGNALS);
}

static void take_over(int signal, struct prof_action action)
{
    program_actions[signal] = action;
    replaced[signal] = needs_handler(signal, &action);
    if (!replaced[signal])
        return;
    action = stand_in_for(signal, &action);
    change_action(signal, &action, NULL);
}

const struct prof_action *prof_signal_action(int signal)
{
    return &program_actions[signal];
}

void prof_signal_reset(int signal)
{
    struct prof_action action = program_actions[signal];
    action.handler = SIG_DFL;
    if (!prof_process_is_own()) {
        change_action(signal, &action, NULL);
        return;
    }
    prof_lock();
    change_action(signal, &action, NULL);
    take_over(signal, action);
    prof_unlock();
}

void prof_signal_adopt(int signal)
{
    struct prof_action action;
    if (signal > 0 && signal < NSIG && change_action(signal, NULL, &action) == 0 &&
        !is_own(&action))
        take_over(signal, action);
}

void prof_signal_reveal(int signal)
{
    struct prof_action action;
    if (signal <= 0 || signal >= NSIG || !replaced[signal] ||
        change_action(signal, NULL, &action) < 0)
        return;
    /* Anything else was put there behind the hooks' back, and is the program's already. */
    if (is_own(&action))
        change_action(signal, &program_actions[signal], NULL);
}

void prof_signals_reveal_ignored(void)
{
    for (int signal = 1; signal < NSIG; signal++)
        if (program_actions[signal].handler == SIG_IGN)
            prof_signal_reveal(signal);
}

void prof_signals_adopt_ignored(void)
{
    for (int signal = 1; signal < NSIG; signal++)
        if (replaced[signal] && program_actions[signal].handler == SIG_IGN)
            prof_signal_adopt(signal);
}

void prof_signals_start(void)
{
    prof_lock();
    for (int signal = 1; signal < NSIG; signal++)
        if (needs_handler(signal, &(struct prof_action){.handler = SIG_DFL}))
            prof_signal_adopt(signal);
    prof_unlock();
}

void prof_signals_fork_child(void)
{
    if ((prof_process.id == 1) == (prof_process.parent_id == 1))
        return;
    for (int signal = 1; signal < NSIG; signal++) {
        if (ends_ordinary_process(signal)) {
            prof_signal_reveal(signal);
            prof_signal_adopt(signal);
        }
    }
}

uint64_t prof_signals_surrender(uint64_t signals)
{
    uint64_t earlier = surrendered;
    surrendered = signals;
    for (int signal = 1; signal < NSIG; signal++) {
        if ((signals ^ earlier) & prof_signal_bit(signal)) {
            prof_signal_reveal(signal);
            prof_signal_adopt(signal);
        }
    }
    return earlier;
}

/* For a fault that the program handles, see is_blocked in life/delivery.c. */
uint64_t prof_signals_claim(void)
{
    uint64_t signals = 0;
    for (int signal = SIGILL; signal <= PROF_SAMPLE_SIGNAL; signal++) {
        bool hides_fault = prof_signal_is_fault(signal) &&
                           (prof_clock_wanted() || program_actions[signal].handler == SIG_DFL);
        if (replaced[signal] && (hides_fault || prof_signal_is_for_samples(signal)))
            signals |= prof_signal_bit(signal);
    }
    return signals;
}

void prof_signals_note_mask(uint64_t before, uint64_t after)
{
    uint64_t signal = prof_signal_bit(PROF_SAMPLE_SIGNAL);
    if (!(after & signal))
        prof_clock_wake();
    else if (!(before & signal) &&
             (has_reader || prof_action_has_handler(&program_actions[PROF_SAMPLE_SIGNAL])))
        prof_clock_rest();
}

void prof_signals_note_reader(void)
{
    has_reader = true;
    prof_signals_note_mask(0, prof_change_mask(SIG_BLOCK, 0));
}
