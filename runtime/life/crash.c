#include "life/crash.h"

#include "arch/context.h"
#include "arch/system.h"
#include "base/local.h"
#include "base/lock.h"
#include "core/process.h"
#include "life/save.h"

enum {
    SITE_COUNT = 256,
    /* After so many saves, a fault at a new site gets one only if none has for a while. */
    FREE_SAVES = 8,
    HANDLER_STACK_LIMIT = 4 << 20,
};

#define SAVE_INTERVAL (10 * PROF_SECOND)

/* Instructions that have been saved for. If one faults again, the program has survived it. */
static _Atomic uintptr_t sites[SITE_COUNT];
static _Atomic uint32_t save_count;
static _Atomic uint64_t save_time;

/* The signal last saved for. */
static struct {
    int signal;
    int process;
    const struct prof_local *thread;
    uintptr_t address, stack;
    const struct prof_handler_frame *_Atomic frame; /* until the handler returns */
} last;

static uintptr_t seal_for(const struct prof_handler_frame *frame)
{
    return ~(uintptr_t)frame;
}

static bool is_last(const ucontext_t *context)
{
    return last.thread == &prof_local &&
           last.address == prof_context_register(context, PROF_REGISTER_ADDRESS) &&
           last.stack == prof_context_register(context, PROF_REGISTER_STACK);
}

/* A handler that left by longjmp does not say so, but its frame is soon used for something else. */
static bool is_in_last_handler(uintptr_t stack)
{
    const struct prof_handler_frame *frame = last.frame;
    return frame && last.thread == &prof_local && (uintptr_t)frame - stack < HANDLER_STACK_LIMIT &&
           prof_is_readable((uintptr_t)frame) && frame->seal == seal_for(frame);
}

static bool is_due(uintptr_t address)
{
    _Atomic uintptr_t *site = &sites[(address ^ address >> 8) % SITE_COUNT];
    if (*site == ~address)
        return false;
    uint64_t now = prof_read_clock(CLOCK_MONOTONIC_COARSE);
    if (save_count >= FREE_SAVES && now - save_time < SAVE_INTERVAL)
        return false;
    *site = ~address;
    save_count++;
    save_time = now;
    return true;
}

void prof_crash_expect(const siginfo_t *information, const ucontext_t *context)
{
    uintptr_t address = prof_context_register(context, PROF_REGISTER_ADDRESS);
    if (!is_due(address) || !prof_process_is_own())
        return;
    bool was_crashing = prof_local.crashing;
    prof_local.crashing = true;
    prof_lock();
    uintptr_t stack = prof_context_register(context, PROF_REGISTER_STACK);
    bool is_first = !is_in_last_handler(stack);
    prof_save_before_handler(information, is_first ? context : NULL);
    if (is_first) {
        last.signal = information->si_signo;
        last.process = prof_process.id;
        last.thread = &prof_local;
        last.address = address;
        last.stack = stack;
        last.frame = NULL;
    }
    prof_unlock();
    prof_local.crashing = was_crashing;
}

void prof_crash_enter_handler(struct prof_handler_frame *frame, const ucontext_t *context)
{
    frame->seal = seal_for(frame);
    frame->was_crashing = prof_local.crashing;
    prof_local.crashing = true;
    if (is_last(context))
        last.frame = frame;
}

void prof_crash_leave_handler(struct prof_handler_frame *frame)
{
    if (last.frame == frame)
        last.frame = NULL;
    prof_local.crashing = frame->was_crashing;
}

bool prof_crash_causes_exit(const void *stack)
{
    return last.process == prof_process.id && is_in_last_handler((uintptr_t)stack);
}

bool prof_crash_causes_signal(const siginfo_t *information, const ucontext_t *context)
{
    bool is_sent_again =
        last.frame && information->si_signo == last.signal && information->si_code <= 0;
    return last.process == prof_process.id &&
           (is_sent_again || is_last(context) ||
            is_in_last_handler(prof_context_register(context, PROF_REGISTER_STACK)));
}
