/* count=, and its file. */
#ifndef PROF_TRACE_EVENTS_COUNTS_H
#define PROF_TRACE_EVENTS_COUNTS_H

#include "arch/trace/machine.h"
#include "trace/buffers/thread.h"

/* May run in a probe. */
static inline void prof_trace_count(struct prof_trace_thread *thread, uint32_t counter)
{
    _Atomic uint64_t *counters = PROF_LOAD(thread->counters);
    if (!counters) {
        _Atomic uint64_t *fresh = prof_map(PROF_TRACE_COUNTER_LIMIT * sizeof *fresh);
        if (atomic_compare_exchange_strong(&thread->counters, &counters, fresh))
            counters = fresh;
    }
    if (counters)
        prof_increment_own(&counters[counter]);
}

/* Needs the core's lock and a large stack. */
void prof_trace_write_counts(void);

#endif
