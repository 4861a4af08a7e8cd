/* What a thread traces with. It goes with the core's record, so it outlives the thread.
 *
 * An event holds a level while it is written. One that interrupts it, from a signal handler or a
 * listener, takes the next level, which has a ring of its own; the reader merges them by time. All
 * of this may run in a probe. */
#ifndef PROF_TRACE_BUFFERS_THREAD_H
#define PROF_TRACE_BUFFERS_THREAD_H

#include "format/event.h"
#include "trace/buffers/ring.h"

enum { PROF_TRACE_LEVELS = 6, PROF_TRACE_COUNTER_LIMIT = 1 << 16 };

struct prof_trace_thread {
    int id;
    _Atomic uintptr_t holders[PROF_TRACE_LEVELS]; /* but level 0's is in prof_trace_local */
    const void *_Atomic listener;                 /* the one that is running */
    _Atomic uint64_t *_Atomic counters;           /* PROF_TRACE_COUNTER_LIMIT of them, or null */
    struct prof_ring rings[PROF_TRACE_LEVELS];
    struct prof_ring long_calls[PROF_TRACE_LEVELS];
    char lines[PROF_TRACE_LEVELS][PROF_LINE_LIMIT];
};

/* Null if the thread has ended or there is no memory. */
struct prof_trace_thread *prof_trace_thread(void);

/* Returns the level, or -1 if all are held. */
int prof_trace_hold_level(struct prof_trace_thread *thread);
void prof_trace_release_level(struct prof_trace_thread *thread, int level);

/* The calling thread no longer uses what it had. */
void prof_trace_thread_detach(void);

#endif
