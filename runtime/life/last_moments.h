/* Saves everything for a process that is crashing, and so may have written over the runtime's
 * memory. If saving faults or gets stuck, the process ends all the same, as it was about to. Both
 * are async-signal-safe. */
#ifndef PROF_LIFE_LAST_MOMENTS_H
#define PROF_LIFE_LAST_MOMENTS_H

#include <signal.h>

/* Leaves the signal blocked and pending, with its default action. */
void prof_die_of_signal(const siginfo_t *information, const ucontext_t *context);

/* For _exit. */
void prof_prepare_exit(int status);

#endif
