/* The clock that sends a thread the sampling signal. All of this is async-signal-safe. */
#ifndef PROF_SAMPLE_CLOCK_H
#define PROF_SAMPLE_CLOCK_H

#include "abi/profile.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* Ignored by default, so one that outlives an exec is harmless; not queued, so none pile up while
 * it is blocked; and unlike SIGPROF hardly used by programs. */
enum { PROF_SAMPLE_SIGNAL = SIGURG };

struct prof_sample_clock {
    void *event_page; /* keeps the task clock's event alive, or is null */
    int event_descriptor;
    int timer;
    bool has_timer;
    bool tries_task_clock;
    bool resting;
    bool starts_at_once; /* the timer's first expiry, yet to be taken, stands for no time */
};

/* Whether this process samples at all. */
bool prof_clock_wanted(void);

/* These act on the calling thread's clock, with the sampling signal blocked. */
void prof_clock_start(struct prof_sample_clock *clock);
void prof_clock_stop(struct prof_sample_clock *clock);

/* Stop the calling thread's clock for a while and start it again. A resting clock leaves no tick
 * pending, with which the kernel would merge a signal of the program's. They take the lock. */
void prof_clock_rest(void);
void prof_clock_wake(void);

/* Whether a sampling signal comes from a clock rather than from the program. */
bool prof_clock_sent(const siginfo_t *information);

/* Takes a tick, and returns the nanoseconds that it stands for, which may be 0. */
uint64_t prof_clock_tick(struct prof_sample_clock *clock, const siginfo_t *information);

uint64_t prof_clock_period(void);
enum prof_engine prof_clock_engine(void);

#endif
