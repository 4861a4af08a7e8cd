/* Blocks that instrumented code reports itself: by the events of abi/module.h, and by
 * prof_allocated and prof_freed. */
#ifndef PROF_HEAP_EVENTS_H
#define PROF_HEAP_EVENTS_H

#include "abi/module.h"

/* From the feature's `start`. Nothing is recorded yet. */
void prof_heap_events_start(void);

/* Needs the lock. */
void prof_heap_events_enable(struct prof_module *module);

#endif
