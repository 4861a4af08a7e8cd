/* minduration: an entry is held back until its call has proved long enough.
 *
 * It is then older than the tracepoints that were hit meanwhile, so these calls have a ring of
 * their own, which the reader merges by time. All of this may run in a probe. */
#ifndef PROF_TRACE_EVENTS_LONG_CALLS_H
#define PROF_TRACE_EVENTS_LONG_CALLS_H

#include "trace/buffers/ring.h"

void prof_long_calls_configure(uint64_t least_duration);

/* Takes either end of a call, for a ring whose level is held. An entry of id 0 stands for a call
 * that is not to be kept; one that is gets its exit even if tracing is suspended by then. */
void prof_long_calls_add(struct prof_ring *ring, const struct prof_ring_event *event);

#endif
