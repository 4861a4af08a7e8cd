/* perf_event_open's task clock, which is exact where CPU timers go by the scheduler's tick. */
#ifndef PROF_SAMPLE_TASK_CLOCK_H
#define PROF_SAMPLE_TASK_CLOCK_H

#include "sample/clock.h"

/* Starts it for the calling thread. Returns 0 or a negated errno. Async-signal-safe. */
int prof_task_clock_start(struct prof_sample_clock *clock, uint64_t period);
void prof_task_clock_stop(struct prof_sample_clock *clock);

#endif
