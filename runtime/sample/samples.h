/* Takes samples of CPU time. Async-signal-safe. */
#ifndef PROF_SAMPLE_SAMPLES_H
#define PROF_SAMPLE_SAMPLES_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

void prof_take_sample(const siginfo_t *information, const ucontext_t *context);

/* Discards the samples, and from now on keeps those from `start` up to `end`. If that range is
 * empty it keeps all. Needs the lock. */
void prof_samples_restart(uintptr_t start, uintptr_t end);

/* Whether that range is empty, and whether it allows an address. */
bool prof_samples_cover_all(void);
bool prof_samples_cover(uintptr_t address);

#endif
