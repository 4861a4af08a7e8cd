/* Source events: see enum prof_event. */
#ifndef PROF_PROBE_EVENTS_H
#define PROF_PROBE_EVENTS_H

#include <stdbool.h>
#include <stdint.h>

/* prof_module.event. */
void prof_probe_event(uint32_t kind, const void *subject, ...);

/* Sets who hears of PROF_EVENT_TYPE. From a feature's `start`. */
void prof_probe_hear_types(void (*listener)(const char *type, uintptr_t block));
bool prof_probe_hears_types(void);

#endif
