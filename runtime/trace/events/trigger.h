/* Decides which triggers an event fires, and runs their actions. A set of triggers has a bit for
 * each, by its place in the options. All but the first function may run in a probe. */
#ifndef PROF_TRACE_EVENTS_TRIGGER_H
#define PROF_TRACE_EVENTS_TRIGGER_H

#include "trace/events/event.h"

/* Triggers that were in force keep their counts. Needs the core's lock. */
void prof_triggers_install(const struct prof_trace_options *options);

/* Emits an event between the actions that must come before it and after it. For a function's entry
 * and exit, `data` is the call's two words. */
void prof_trace_emit_with_triggers(const struct prof_hit *hit, uint64_t *data);

#endif
