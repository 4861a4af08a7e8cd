/* Finds threads that block too often for the task clock.
 *
 * The kernel stops and starts that clock's timer at each context switch, which takes microseconds
 * in a virtual machine. A server that blocks for each small request would take three times as long.
 * Async-signal-safe. */
#ifndef PROF_SAMPLE_SWITCHING_H
#define PROF_SAMPLE_SWITCHING_H

#include <stdbool.h>
#include <stdint.h>

/* All zero for a new thread. */
struct prof_switching {
    uint64_t switches, cpu_time; /* at the latest reading */
    uint64_t debt;               /* the CPU time that would have to pass without a switch */
    bool is_frequent;
};

/* Whether the calling thread has lately run only briefly between its switches. */
bool prof_switching_is_frequent(struct prof_switching *switching);

#endif
