#include "life/delivery.h"

#include "arch/context.h"
#include "arch/system.h"
#include "base/message.h"
#include "core/thread.h"
#include "life/crash.h"
#include "life/hooks.h"
#include "life/last_moments.h"
#include "life/save.h"
#include "life/signals.h"
#include "sample/clock.h"
#include "sample/samples.h"
#include "stacks/window.h"

static uint64_t mask_of(const ucontext_t *context)
{
    return prof_signal_word(&context->uc_sigmask);
}

/* It can be neither blocked nor ignored. */
static bool is_real_fault(const siginfo_t *information)
{
    return prof_signal_is_fault(information->si_signo) && information->si_code > 0;
}

/* The signal arrives again as the handler returns, so a core file shows the original registers. */
static void die(int signal, const siginfo_t *information, ucontext_t *context)
{
    prof_die_of_signal(information, context);
    prof_signal_set_word(&context->uc_sigmask, PROF_ALL_SIGNALS & ~prof_signal_bit(signal));
}

/* The program believes the signal blocked, so it now is, and waits as it would have. */
static void defer(int signal, const siginfo_t *information, ucontext_t *context)
{
    prof_signal_set_word(&context->uc_sigmask, mask_of(context) | prof_signal_bit(signal));
    if (prof_signal_is_for_samples(signal))
        prof_clock_rest();
    prof_send_again(information);
}

/* The first process of a container, to whatever is sent to it. */
static bool is_immune(const siginfo_t *information)
{
    return information->si_code <= 0 && PROF_SYSTEM_UNCHECKED(getpid) == 1;
}

void prof_signal_end(int signal, siginfo_t *information, void *context)
{
    if (!is_real_fault(information) &&
        (prof_mask_hides(mask_of(context)) & prof_signal_bit(signal)))
        defer(signal, information, context);
    else if (!is_immune(information))
        die(signal, information, context);
}

/* A handler's mask may hold every signal but faults, and so revive what an earlier mask was hiding
 * (life/masks.c). Such a mask has the sampling signal blocked in earnest. A wait's hides nothing.
 */
static bool is_blocked(const siginfo_t *information, const ucontext_t *context)
{
    if (prof_mask_of_ended_wait(context))
        return false;
    if (is_real_fault(information) && prof_clock_wanted() &&
        (mask_of(context) & prof_signal_bit(PROF_SAMPLE_SIGNAL)))
        return false;
    return prof_mask_hides(mask_of(context)) & prof_signal_bit(information->si_signo);
}

static const struct prof_signal_stack *own_stack_in(const ucontext_t *context)
{
    const struct prof_thread *thread = prof_local.thread;
    if (!thread || !thread->signal_stack.memory ||
        context->uc_stack.ss_sp != thread->signal_stack.memory)
        return NULL;
    return &thread->signal_stack;
}

/* The program has set no alternate stack. Sanitizers and Go take the runtime's for theirs, unseen,
 * and need it for a fault, and on stacks of their own making. */
static bool stays_on_thread_stack(int signal, const struct prof_signal_stack *own,
                                  uintptr_t interrupted)
{
    return (own->claimed.ss_flags & SS_DISABLE) && !prof_signal_is_fault(signal) &&
           prof_window_is_own_stack(interrupted);
}

/* Moves the frame to where the kernel would have built it for the program. If that memory cannot be
 * written the process dies of SIGSEGV, as it would have. */
static ucontext_t *move_frame(int signal, const struct prof_action *action, ucontext_t *context)
{
    uintptr_t interrupted = prof_context_register(context, PROF_REGISTER_STACK);
    if (!prof_stack_holds(&context->uc_stack, (uintptr_t)context) ||
        prof_stack_holds(&context->uc_stack, interrupted))
        return context;
    const struct prof_signal_stack *own = own_stack_in(context);
    if (!(action->flags & SA_ONSTACK) || (own && (prof_stack_holds(&own->claimed, interrupted) ||
                                                  stays_on_thread_stack(signal, own, interrupted))))
        return prof_signal_frame_move(context, interrupted - PROF_RED_ZONE_SIZE, SIZE_MAX);
    if (!own)
        return context;
    return prof_signal_frame_move(context, (uintptr_t)own->claimed.ss_sp + own->claimed.ss_size,
                                  own->claimed.ss_size);
}

ucontext_t *prof_signal_receive(int signal, siginfo_t *information, ucontext_t *context)
{
    if (prof_signal_is_for_samples(signal) && prof_clock_sent(information)) {
        prof_take_sample(information, context);
        prof_messages_deliver();
        return NULL;
    }
    if (prof_signal_is_for_samples(signal) && !(mask_of(context) & prof_signal_bit(signal)))
        prof_clock_wake();
    const struct prof_action *action = prof_signal_action(signal);
    bool blocked = is_blocked(information, context);
    if (is_real_fault(information) && (blocked || !prof_action_has_handler(action))) {
        die(signal, information, context);
        return NULL;
    }
    if (blocked) {
        defer(signal, information, context);
        return NULL;
    }
    if (prof_signal_is_for_snapshots(signal))
        prof_save_snapshot(NULL);
    if (prof_signal_is_fault(signal) || signal == SIGABRT)
        prof_crash_expect(information, context);
    return prof_action_has_handler(action) ? move_frame(signal, action, context) : NULL;
}

static uint64_t mask_for_handler(int signal, const struct prof_action *action, uint64_t earlier,
                                 const ucontext_t *context)
{
    uint64_t mask = earlier | action->mask;
    if (!(action->flags & SA_NODEFER))
        mask |= prof_signal_bit(signal);
    /* So that it is sampled, and a fault in it is seen. A crash handler has been saved for. */
    if (prof_mask_is_full(action->mask) && own_stack_in(context) && !prof_local.crashing) {
        uint64_t hidden = (prof_mask_hides(earlier) | mask) & prof_signals_claim();
        prof_local.hidden_signals = hidden;
        mask &= ~hidden;
    }
    /* A stack that the runtime does not stand in for may have no room for a sample on top. */
    if (prof_clock_wanted() && !own_stack_in(context) &&
        prof_stack_holds(&context->uc_stack, (uintptr_t)context))
        mask |= prof_signal_bit(PROF_SAMPLE_SIGNAL);
    return mask;
}

void prof_signal_deliver(int signal, siginfo_t *information, ucontext_t *context)
{
    struct prof_action action = *prof_signal_action(signal);
    if (!prof_action_has_handler(&action))
        return;
    bool may_crash = prof_signal_is_fault(signal) || signal == SIGABRT;
    struct prof_handler_frame frame;
    if (may_crash)
        prof_crash_enter_handler(&frame, context);
    if (action.flags & SA_RESETHAND)
        prof_signal_reset(signal);
    uint64_t hidden = prof_local.hidden_signals;
    const sigset_t *of_wait = prof_mask_of_ended_wait(context);
    uint64_t earlier = of_wait ? prof_signal_word(of_wait) : mask_of(context);
    prof_change_mask(SIG_SETMASK, mask_for_handler(signal, &action, earlier, context));
    action.full_handler(signal, information, context);
    if (prof_mask_is_full(mask_of(context)))
        prof_local.hidden_signals = hidden;
    /* If this was abort, it will now restore the default by itself and try again. */
    if (signal == SIGABRT && information->si_code == SI_TKILL)
        prof_save_profile(PROF_ENDING_SIGNAL, signal);
    if (may_crash)
        prof_crash_leave_handler(&frame);
}
