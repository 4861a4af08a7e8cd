/* What every event reads, and whether tracing is suspended. All of this may run in a probe. */
#ifndef PROF_TRACE_BUFFERS_STATE_H
#define PROF_TRACE_BUFFERS_STATE_H

#include "base/local.h"
#include "base/memory.h"
#include "trace/buffers/layout.h"

#include <stdatomic.h>

struct prof_trace_state {
    /* Raising it sends each thread's next event through C, which looks at everything afresh. */
    _Alignas(PROF_CACHE_LINE_SIZE) _Atomic uint32_t generation;
    atomic_bool suspended;
    atomic_bool frozen; /* the process is ending: buffers stay as they are, and triggers rest */
    atomic_bool resume_cancels_count;
    _Atomic uint32_t resume_count, suspend_count;
    _Atomic uint32_t count_round; /* raised when the threads' counts are to start again */
};

extern struct prof_trace_state prof_trace_state __attribute__((visibility("hidden")));

/* Lies in prof_local.trace. Only the thread and its signal handlers touch it. */
struct __attribute__((may_alias)) prof_trace_local {
    /* Where fast.S may write, while the time's high half plus the generation equals `stamp`. */
    struct prof_trace_block *_Atomic block;
    /* The stack pointer of whoever is using level 0 (see thread.h), or 0. */
    _Atomic uintptr_t holder;
    _Atomic uint32_t stamp;
    uint32_t indent;
    struct prof_trace_thread *_Atomic thread;
    /* Calls that ended (high half) and began since the thread's buffer last had an event. */
    _Atomic uint64_t gap;
    uint32_t held;     /* by suspendthis */
    uint32_t released; /* from resumecount */
    uint32_t count_round;
};

_Static_assert(sizeof(struct prof_trace_local) <= sizeof prof_local.trace, "size");
_Static_assert(offsetof(struct prof_trace_local, block) == PROF_TRACE_LOCAL_BLOCK, "offset");
_Static_assert(offsetof(struct prof_trace_local, holder) == PROF_TRACE_LOCAL_HOLDER, "offset");
_Static_assert(offsetof(struct prof_trace_local, stamp) == PROF_TRACE_LOCAL_STAMP, "offset");
_Static_assert(offsetof(struct prof_trace_state, generation) == PROF_TRACE_STATE_GENERATION,
               "offset");

#define PROF_LOAD(object) atomic_load_explicit(&(object), memory_order_acquire)
#define PROF_STORE(object, value) atomic_store_explicit(&(object), value, memory_order_release)

static inline struct prof_trace_local *prof_trace_local(void)
{
    return (struct prof_trace_local *)prof_local.trace;
}

static inline void prof_trace_state_changed(void)
{
    atomic_fetch_add(&prof_trace_state.generation, 1);
}

/* For the calling thread. */
bool prof_trace_is_running(void);

void prof_trace_suspend(void);
void prof_trace_resume(void);
void prof_trace_suspend_this(void);
void prof_trace_resume_this(void);
void prof_trace_freeze(void);

#endif
