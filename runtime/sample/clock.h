/* The clocks that send a thread the sampling signal. All of this is async-signal-safe.
 *
 * A CPU timer fires at each tick of the scheduler that finds the thread running. If that is in the
 * kernel, the signal comes on the way back, at the instruction that led there, and interrupts
 * nothing. Where it is allowed, the task clock takes over the sampling of user mode, unless the
 * thread blocks too often. */
#ifndef PROF_SAMPLE_CLOCK_H
#define PROF_SAMPLE_CLOCK_H

#include "abi/profile.h"
#include "sample/switching.h"
#include "sample/task_clock.h"

#include <signal.h>

/* Ignored by default, so one that outlives an exec is harmless; not queued, so none pile up while
 * it is blocked; and unlike SIGPROF hardly used by programs. */
enum { PROF_SAMPLE_SIGNAL = SIGURG };

struct prof_sample_clock {
    struct prof_task_clock task;
    struct prof_switching switching;
    int timer;
    bool has_timer;
    bool tries_task_clock;
    bool resting;
    /* The time that the scheduler had charged to the thread at the latest signal. */
    uint64_t charged_user, charged_kernel;
    /* Until the next sample is due, at rates below the scheduler's. */
    int64_t user_left, kernel_left;
};

/* What one signal stands for, in nanoseconds. */
struct prof_tick {
    uint64_t user, kernel; /* the sample's weight; if both are 0, none is to be taken */
    uint64_t charged;      /* of the scheduler's ticks that it is the news of */
    bool from_task_clock;
};

/* Whether this process samples at all, or may be asked to. */
bool prof_clock_wanted(void);

/* These act on the calling thread's clock, with all signals blocked. */
void prof_clock_start(struct prof_sample_clock *clock);
void prof_clock_stop(struct prof_sample_clock *clock);

/* Stop the calling thread's clock for a while and start it again. A resting clock leaves no tick
 * pending, with which the kernel would merge a signal of the program's. They take the lock. */
void prof_clock_rest(void);
void prof_clock_wake(void);

/* Whether a sampling signal comes from a clock rather than from the program. */
bool prof_clock_sent(const siginfo_t *information);

/* `held_up`: the signal may have been blocked until now. */
struct prof_tick prof_clock_tick(struct prof_sample_clock *clock, const siginfo_t *information,
                                 bool held_up);

/* Between two samples, or 0 if none are wanted; and between two ticks of the scheduler. */
uint64_t prof_clock_period(void);
uint64_t prof_scheduler_period(void);

/* From 0 up to the limit, which must not be 0. */
uint64_t prof_random_below(uint64_t limit);

enum prof_engine prof_clock_engine(void);

#endif
