/* The time of events, in ticks: the processor's cycles where they run evenly, else nanoseconds. All
 * but the first function may run in a probe. */
#ifndef PROF_TRACE_BUFFERS_CLOCK_H
#define PROF_TRACE_BUFFERS_CLOCK_H

#include "trace/options/options.h"

struct prof_trace_moment {
    uint64_t ticks;
    uint64_t elapsed; /* nanoseconds since the start */
};

struct prof_trace_origin {
    uint64_t ticks;
    uint64_t real_time;
    uint64_t monotonic_time;
    bool counts_cycles;
};

extern struct prof_trace_origin prof_trace_origin __attribute__((visibility("hidden")));

void prof_trace_clock_start(enum prof_trace_clock choice);

/* Follows prof_cycles_give_up, on the same thread. */
void prof_trace_clock_give_up(void);

uint64_t prof_trace_ticks(void);
struct prof_trace_moment prof_trace_moment(void);

/* The nanoseconds from one reading of the ticks to a later one. */
uint64_t prof_trace_duration(uint64_t from, uint64_t to);

#endif
