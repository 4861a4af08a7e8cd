/* The destinations that get text at once: stderr and listeners. */
#ifndef PROF_TRACE_EVENTS_SHOW_H
#define PROF_TRACE_EVENTS_SHOW_H

#include "trace/events/event.h"

#include <proftrace.h>

/* May run in a probe. The caller holds the level. */
void prof_trace_show(struct prof_trace_thread *thread, int level, const struct prof_hit *hit,
                     unsigned destinations);

int prof_trace_listen(proftrace_listener *listener, void *context);
int prof_trace_unlisten(proftrace_listener *listener, void *context);

#endif
