/* The processor's cycle counter. A program can forbid itself that, so that reading it faults. The
 * count then goes on at its rate, but comes from a system call. All of this is async-signal-safe.
 */
#ifndef PROF_CORE_CYCLES_H
#define PROF_CORE_CYCLES_H

#include <stdbool.h>
#include <stdint.h>

void prof_cycles_start(void);

/* The calling thread is about to forbid the counter. Needs the lock. */
void prof_cycles_give_up(void);

/* The vDSO's clocks read the counter too. */
bool prof_cycles_are_forbidden(void);

uint64_t prof_read_cycles(void);

#endif
