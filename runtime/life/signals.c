#include "life/signals.h"

#include "arch/calls.h"
#include "arch/system.h"
#include "base/lock.h"
#include "core/process.h"
#include "life/hooks.h"
#include "life/save.h"
#include "sample/clock.h"
#include "sample/samples.h"

enum { HAS_RESTORER = 0x04000000, STANDARD_SIGNAL_LIMIT = 32 };

/* The kernel's struct sigaction. */
struct action {
    union {
        void (*handler)(int);
        void (*full_handler)(int, siginfo_t *, void *);
    };
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
};

static struct action program_actions[NSIG];
static bool replaced[NSIG];
static _Atomic uint64_t claimed;

static void handle(int signal, siginfo_t *information, void *context);

static long change_action(int signal, const struct action *action, struct action *earlier)
{
    return PROF_SYSTEM(rt_sigaction, signal, action, earlier, sizeof action->mask);
}

static bool has_handler(const struct action *action)
{
    return action->handler != SIG_DFL && action->handler != SIG_IGN;
}

static bool is_fault(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE;
}

static bool is_fatal_by_default(int signal)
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
        /* The first process of a container is immune to signals that it does not handle. */
        return signal < STANDARD_SIGNAL_LIMIT && (prof_process.id != 1 || is_fault(signal));
    }
}

static bool is_sample_signal(int signal)
{
    return signal == PROF_SAMPLE_SIGNAL && prof_clock_wanted();
}

static bool is_snapshot_signal(int signal)
{
    return signal == prof_process.options.snapshot_signal && prof_process.writes_profile;
}

static bool needs_handler(int signal, const struct action *action)
{
    if (is_sample_signal(signal) || is_snapshot_signal(signal) ||
        (claimed & prof_signal_bit(signal)))
        return true;
    if (!is_fatal_by_default(signal) || prof_process.privileged)
        return false;
    /* In the last two cases the default comes back without a call that could be seen. */
    return action->handler == SIG_DFL ||
           (has_handler(action) && ((action->flags & SA_RESETHAND) || signal == SIGABRT));
}

static struct action stand_in_for(int signal, const struct action *action)
{
    struct action own = {.full_handler = handle,
                         .flags = SA_SIGINFO | HAS_RESTORER,
                         .restorer = prof_signal_return,
                         .mask = PROF_ALL_SIGNALS};
    own.flags |=
        has_handler(action) ? action->flags & (SA_RESTART | SA_ONSTACK) : SA_RESTART | SA_ONSTACK;
    if (is_sample_signal(signal))
        own.flags |= SA_ONSTACK;
    return own;
}

/* A small alternate stack has no room for a sample on top of the program's own handler. */
static bool needs_shelter(const struct action *action)
{
    return has_handler(action) && (action->flags & SA_ONSTACK) && prof_clock_wanted();
}

static void take_over(int signal, struct action action)
{
    program_actions[signal] = action;
    replaced[signal] = needs_handler(signal, &action) || needs_shelter(&action);
    if (!replaced[signal])
        return;
    if (needs_handler(signal, &action))
        action = stand_in_for(signal, &action);
    action.mask |= prof_signal_bit(PROF_SAMPLE_SIGNAL);
    change_action(signal, &action, NULL);
}

void prof_signal_adopt(int signal)
{
    struct action action;
    if (signal > 0 && signal < NSIG && change_action(signal, NULL, &action) == 0 &&
        action.full_handler != handle)
        take_over(signal, action);
}

void prof_signal_reveal(int signal)
{
    struct action action;
    if (signal <= 0 || signal >= NSIG || !replaced[signal] ||
        change_action(signal, NULL, &action) < 0)
        return;
    /* Anything else was put there behind the hooks' back, and is the program's already. */
    if (action.full_handler == handle || action.handler == program_actions[signal].handler)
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
        if (needs_handler(signal, &(struct action){.handler = SIG_DFL}))
            prof_signal_adopt(signal);
    prof_unlock();
}

uint64_t prof_signals_claim(void)
{
    uint64_t signals = claimed;
    for (int signal = SIGILL; signal <= PROF_SAMPLE_SIGNAL; signal++)
        if (is_sample_signal(signal) ||
            (is_fault(signal) && replaced[signal] && program_actions[signal].handler == SIG_DFL))
            signals |= prof_signal_bit(signal);
    if (signals != claimed)
        claimed |= signals;
    return signals;
}

void prof_signals_note_mask(uint64_t before, uint64_t after)
{
    uint64_t signal = prof_signal_bit(PROF_SAMPLE_SIGNAL);
    if (!(after & signal))
        prof_clock_wake();
    else if (!(before & signal) && has_handler(&program_actions[PROF_SAMPLE_SIGNAL]))
        prof_clock_rest();
}

static uint64_t *mask_of(ucontext_t *context)
{
    return (uint64_t *)&context->uc_sigmask;
}

/* The signal arrives again as the handler returns, so a core file shows the original registers. */
static void die(int signal, const siginfo_t *information, ucontext_t *context)
{
    prof_finish_at_signal(signal, information, context);
    change_action(signal, &(struct action){.handler = SIG_DFL}, NULL);
    *mask_of(context) = PROF_ALL_SIGNALS & ~prof_signal_bit(signal);
    prof_send_to_self(information);
}

/* The program believes the signal blocked, so it now is, and waits as it would have. */
static void defer(int signal, const siginfo_t *information, ucontext_t *context)
{
    *mask_of(context) |= prof_signal_bit(signal);
    if (is_sample_signal(signal))
        prof_clock_rest();
    prof_send_again(information);
}

static void reset_to_default(int signal, struct action action)
{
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

static void call_program(int signal, siginfo_t *information, ucontext_t *context)
{
    struct action action = program_actions[signal];
    if (!has_handler(&action))
        return;
    if (action.flags & SA_RESETHAND)
        reset_to_default(signal, action);
    uint64_t mask = *mask_of(context) | action.mask;
    if (!(action.flags & SA_NODEFER))
        mask |= prof_signal_bit(signal);
    if (needs_shelter(&action))
        mask |= prof_signal_bit(PROF_SAMPLE_SIGNAL);
    prof_change_mask(SIG_SETMASK, mask);
    action.full_handler(signal, information, context);
    /* If this was abort, it will now restore the default by itself and try again. */
    if (signal == SIGABRT && information->si_code == SI_TKILL)
        prof_save_profile(PROF_ENDING_SIGNAL, signal);
}

static void handle(int signal, siginfo_t *information, void *context)
{
    if (is_sample_signal(signal) && prof_clock_sent(information)) {
        prof_take_sample(information, context);
        return;
    }
    if (is_sample_signal(signal) && !(*mask_of(context) & prof_signal_bit(signal)))
        prof_clock_wake();
    bool blocked = prof_mask_hides(*mask_of(context)) & prof_signal_bit(signal);
    const struct action *action = &program_actions[signal];
    /* A real fault can be neither blocked nor ignored. */
    if (is_fault(signal) && information->si_code > 0 && (blocked || !has_handler(action))) {
        die(signal, information, context);
    } else if (blocked) {
        defer(signal, information, context);
    } else if (is_snapshot_signal(signal)) {
        prof_save_snapshot(NULL);
        call_program(signal, information, context);
    } else if (action->handler == SIG_DFL && !is_sample_signal(signal)) {
        die(signal, information, context);
    } else {
        call_program(signal, information, context);
    }
}
