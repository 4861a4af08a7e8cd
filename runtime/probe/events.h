/* Source events: see enum prof_event. */
#ifndef PROF_PROBE_EVENTS_H
#define PROF_PROBE_EVENTS_H

#include "arch/probe/registers.h"

#include <stdint.h>

/* prof_module.event. */
void prof_probe_event(uint32_t kind, const void *subject, ...);

typedef void prof_heap_listener(uint32_t kind, uintptr_t subject, uintptr_t value,
                                struct prof_arrival arrival);

/* Sets who hears of the events from PROF_EVENT_TYPE on. From a feature's `start`. */
void prof_probe_pass_heap_events(prof_heap_listener *listener);

#endif
