/* What triggers do. */
#ifndef PROF_TRACE_EVENTS_ACTION_H
#define PROF_TRACE_EVENTS_ACTION_H

#include "trace/events/event.h"

/* Needs the core's lock. */
void prof_actions_configure(const struct prof_trace_options *options);

/* May run in a probe. `trigger` is its text, and `hit` what fired it. */
void prof_action_run(enum prof_action action, const char *trigger, const struct prof_hit *hit);

#endif
