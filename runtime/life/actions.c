/* Keeps the runtime's signal handlers and stacks out of the program's sight. For the length of each
 * call the kernel has the program's own action, so libc's many variants need not be imitated. */
#include "arch/system.h"
#include "base/lock.h"
#include "core/process.h"
#include "core/thread.h"
#include "life/hooks.h"
#include "life/signals.h"

#include <signal.h>

/* Returns whether the lock was taken, which a child of vfork must not do. */
static bool begin_change(int signal)
{
    bool own = prof_process_is_own();
    if (own)
        prof_lock();
    prof_signal_reveal(signal);
    return own;
}

static void end_change(int signal, bool locked)
{
    if (!locked)
        return;
    prof_signal_adopt(signal);
    prof_unlock();
}

static int replace_sigaction(int signal, const struct sigaction *action, struct sigaction *earlier)
{
    bool locked = begin_change(signal);
    int result = PROF_ORIGINAL(sigaction)(signal, action, earlier);
    end_change(signal, locked);
    return result;
}

static int change_setting(const struct prof_hook *hook, int signal, int value)
{
    bool locked = begin_change(signal);
    int result = ((int (*)(int, int))hook->original)(signal, value);
    end_change(signal, locked);
    return result;
}

static int replace_siginterrupt(int signal, int interrupts)
{
    return change_setting(&prof_hook_siginterrupt, signal, interrupts);
}

static int replace_sigignore(int signal)
{
    return change_setting(&prof_hook_sigignore, signal, 0);
}

static sighandler_t call_setter(const struct prof_hook *hook, int signal, sighandler_t handler)
{
    return ((sighandler_t(*)(int, sighandler_t))hook->original)(signal, handler);
}

static sighandler_t set_handler(const struct prof_hook *hook, int signal, sighandler_t handler)
{
    bool locked = begin_change(signal);
    sighandler_t earlier = call_setter(hook, signal, handler);
    end_change(signal, locked);
    return earlier;
}

#define SETTER_HOOK(function)                                                                      \
    static sighandler_t replace_##function(int number, sighandler_t handler)                       \
    {                                                                                              \
        return set_handler(&prof_hook_##function, number, handler);                                \
    }                                                                                              \
    PROF_HOOK(function, replace_##function)

/* It reads and changes the mask too, so it cannot run under the lock. */
static sighandler_t replace_sigset(int signal, sighandler_t handler)
{
    prof_signal_reveal(signal);
    sighandler_t earlier = call_setter(&prof_hook_sigset, signal, handler);
    if (prof_process_is_own()) {
        prof_lock();
        end_change(signal, true);
    }
    return earlier;
}

/* On another stack, since the kernel refuses to replace the one that is in use. */
static void take_back_stack(void *stack)
{
    PROF_SYSTEM(sigaltstack, stack, NULL);
}

/* The kernel checks the program's stack, and has it for the moment. */
static int replace_sigaltstack(const stack_t *stack, stack_t *earlier)
{
    /* SS_AUTODISARM, for which only the kernel knows when a handler returns. */
    const unsigned disarms = 1U << 31;
    struct prof_thread *thread = prof_local.thread;
    if (!thread || prof_process.privileged || !prof_process_is_own())
        return PROF_ORIGINAL(sigaltstack)(stack, earlier);
    struct prof_signal_stack *own = &thread->signal_stack;
    bool stands_in = stack && !((unsigned)stack->ss_flags & disarms);
    stack_t current = {0};
    prof_lock();
    PROF_SYSTEM(sigaltstack, NULL, &current);
    bool lent = own->memory && current.ss_sp == own->memory &&
                PROF_SYSTEM(sigaltstack, &own->claimed, NULL) == 0;
    int result = PROF_ORIGINAL(sigaltstack)(stack, earlier);
    if (result == 0 && earlier && own->memory && earlier->ss_sp == own->memory)
        *earlier = own->claimed;
    if (result == 0 && stack)
        prof_signal_stack_provide(own, stands_in);
    else if (lent)
        prof_run_locked(take_back_stack, &current);
    prof_unlock();
    return result;
}

SETTER_HOOK(signal);
SETTER_HOOK(bsd_signal);
SETTER_HOOK(ssignal);
SETTER_HOOK(sysv_signal);
SETTER_HOOK(__sysv_signal);
PROF_HOOK(sigaction, replace_sigaction);
PROF_HOOK(siginterrupt, replace_siginterrupt);
PROF_HOOK(sigignore, replace_sigignore);
PROF_HOOK(sigset, replace_sigset);
PROF_HOOK(sigaltstack, replace_sigaltstack);
