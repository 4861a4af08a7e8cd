/* perf_event_open's task clock, which is exact where CPU timers go by the scheduler's tick. It
 * counts all of the calling thread's CPU time, but signals only in user mode. Async-signal-safe. */
#ifndef PROF_SAMPLE_TASK_CLOCK_H
#define PROF_SAMPLE_TASK_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

struct prof_task_clock {
    void *page;     /* keeps the event alive, or is null */
    int descriptor; /* closed, but its signals name it */
    uint64_t period;
};

/* Whether trying is harmless. Some seccomp filters, systemd's among them, answer a forbidden call
 * by killing the process. The first call may start a process, and needs all signals blocked. */
bool prof_task_clock_is_safe(void);

/* Returns 0 or a negated errno. It needs all signals blocked. */
int prof_task_clock_start(struct prof_task_clock *clock, uint64_t period, int signal);
void prof_task_clock_stop(struct prof_task_clock *clock);

#endif
