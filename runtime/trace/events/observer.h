/* Turns what the probes report into events. */
#ifndef PROF_TRACE_EVENTS_OBSERVER_H
#define PROF_TRACE_EVENTS_OBSERVER_H

#include "probe/probe.h"

extern const struct prof_observer prof_trace_observer __attribute__((visibility("hidden")));

/* For fast.S: an event with this head that it could not write. */
void prof_trace_plain_event(uint32_t head);

/* In fast.S. */
void prof_trace_fast_entry(void);
void prof_trace_fast_return(void);

#endif
