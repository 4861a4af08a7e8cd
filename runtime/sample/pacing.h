/* Finds threads that keep step with the scheduler's tick.
 *
 * A loop that wakes every 20 ms meets the ticks at the same few points of each round, so a timer's
 * samples say little about the rest. No harmless signal can come at other moments, without the task
 * clock. So the report has to say when that has happened. Async-signal-safe. */
#ifndef PROF_SAMPLE_PACING_H
#define PROF_SAMPLE_PACING_H

#include <stdbool.h>
#include <stdint.h>

enum { PROF_PACING_TICKS = 2048 };

/* A stretch of ticks. */
struct prof_pacing_window {
    uint64_t hits[PROF_PACING_TICKS / 64]; /* a bit for each that found the thread running */
    uint32_t length;
    uint64_t tick;     /* in nanoseconds */
    uint64_t cpu_time; /* that the thread used meanwhile */
    uint64_t sleeps;
};

/* All zero at first. */
struct prof_pacing {
    struct prof_pacing_window window;
    uint64_t start, start_cpu_time, start_sleeps;
    uint32_t hit_count;
    uint64_t earlier_time; /* spent in step, before the window */
};

/* A tick has found the calling thread running. */
void prof_pacing_note_tick(struct prof_pacing *pacing, uint64_t tick);

/* The thread is ending, and another may take over. */
void prof_pacing_end_window(struct prof_pacing *pacing);

/* The CPU time spent in step so far. Any thread may ask. */
uint64_t prof_pacing_time(const struct prof_pacing *pacing);

bool prof_pacing_is_in_step(const struct prof_pacing_window *window);

#endif
