/* Takes samples and writes them. All of this is async-signal-safe, and all but the first function
 * needs the lock. */
#ifndef PROF_SAMPLE_SAMPLES_H
#define PROF_SAMPLE_SAMPLES_H

#include "base/writer.h"
#include "core/image.h"
#include "core/recording.h"

#include <signal.h>
#include <ucontext.h>

void prof_take_sample(const siginfo_t *information, const ucontext_t *context);

/* Discards the samples, and from now on keeps those from `start` up to `end`. If that range is
 * empty it keeps all. */
void prof_samples_restart(uintptr_t start, uintptr_t end);
bool prof_samples_have_range(void);

/* Makes every library known that has samples. */
void prof_samples_find_images(void);

/* Writes the records of PROF_CHUNK_SAMPLES, and returns the time that they stand for. */
uint64_t prof_samples_write(struct prof_writer *writer);

/* Writes a loss if samples stand for much less than the time used. */
void prof_samples_write_shortfall(struct prof_writer *writer, uint64_t sampled_time,
                                  struct prof_cpu_time used);

#endif
