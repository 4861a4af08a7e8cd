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

/* Whether time that is spent at this address is being recorded. */
bool prof_samples_want(uintptr_t address);

#endif
