/* count=, and its file. */
#ifndef PROF_TRACE_COUNTS_H
#define PROF_TRACE_COUNTS_H

#include "trace/thread.h"

/* May run in a probe. */
static inline void prof_trace_count(struct prof_trace_thread *thread, uint32_t counter)
{
    _Atomic uint64_t *counters = PROF_LOAD(thread->counters);
    if (!counters) {
        _Atomic uint64_t *fresh = prof_map(PROF_TRACE_COUNTER_LIMIT * sizeof *fresh);
        if (atomic_compare_exchange_strong(&thread->counters, &counters, fresh))
            counters = fresh;
    }
    /* One instruction, so that no signal handler's hit is lost; it needs no lock. */
    if (counters)
        __asm__("incq %0" : "+m"(*(uint64_t *)&counters[counter]));
}

/* Needs the core's lock and a large stack. */
void prof_trace_write_counts(void);

#endif
