#include "trace/buffers/thread.h"

#include "arch/call_out.h"
#include "arch/system.h"
#include "core/thread.h"
#include "probe/probe.h"

#include <signal.h>

/* The kernel puts more than this between a handler and what it interrupted, and the engine's own
 * calls put less between a probe and prof_trace_hold_level. */
enum { SIGNAL_FRAME_SIZE = 768 };

static void attach(void *unused)
{
    (void)unused;
    struct prof_thread *record = prof_thread_attach();
    uint64_t mask = prof_change_mask(SIG_BLOCK, PROF_ALL_SIGNALS);
    if (record && !record->trace)
        __atomic_store_n(&record->trace, prof_map(sizeof(struct prof_trace_thread)),
                         __ATOMIC_RELEASE);
    struct prof_trace_thread *thread = record ? record->trace : NULL;
    if (thread && !thread->id)
        thread->rings[0].keeps_outline = thread->long_calls[0].keeps_outline = true;
    if (thread)
        thread->id = record->id;
    PROF_STORE(prof_trace_local()->thread, thread);
    prof_change_mask(SIG_SETMASK, mask);
}

struct prof_trace_thread *prof_trace_thread(void)
{
    struct prof_trace_local *local = prof_trace_local();
    if (!PROF_LOAD(local->thread) && !prof_local.ended)
        prof_call_out(attach, NULL);
    return PROF_LOAD(local->thread);
}

void prof_trace_thread_detach(void)
{
    struct prof_trace_local *local = prof_trace_local();
    PROF_STORE(local->block, NULL);
    PROF_STORE(local->thread, NULL);
    PROF_STORE(local->gap, 0);
}

static _Atomic uintptr_t *holder_of(struct prof_trace_thread *thread, int level)
{
    return level ? &thread->holders[level] : &prof_trace_local()->holder;
}

/* A handler that leaves by siglongjmp abandons the event that it interrupted. */
static bool is_abandoned(const struct prof_trace_thread *thread, uintptr_t holder, uintptr_t here)
{
    if (here + (PROF_LOAD(thread->listener) ? 0 : SIGNAL_FRAME_SIZE) < holder)
        return false;
    stack_t stack;
    return PROF_SYSTEM(sigaltstack, NULL, &stack) == 0 && !(stack.ss_flags & SS_ONSTACK);
}

int prof_trace_hold_level(struct prof_trace_thread *thread)
{
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    for (int level = 0; level < PROF_TRACE_LEVELS; level++) {
        uintptr_t holder = PROF_LOAD(*holder_of(thread, level));
        if (holder && !is_abandoned(thread, holder, here))
            continue;
        /* Nothing above a free level is alive. */
        if (level + 1 < PROF_TRACE_LEVELS)
            PROF_STORE(*holder_of(thread, level + 1), 0);
        if (level == 0)
            PROF_STORE(thread->listener, NULL);
        PROF_STORE(*holder_of(thread, level), here);
        atomic_signal_fence(memory_order_seq_cst);
        return level;
    }
    return -1;
}

void prof_trace_release_level(struct prof_trace_thread *thread, int level)
{
    PROF_STORE(*holder_of(thread, level), 0);
}
