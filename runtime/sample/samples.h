/* Takes samples and writes them. All of this is async-signal-safe, and all but the first function
 * needs the lock. */
#ifndef PROF_SAMPLE_SAMPLES_H
#define PROF_SAMPLE_SAMPLES_H

#include "core/image.h"
#include "core/recording.h"
#include "core/writer.h"

#include <signal.h>
#include <ucontext.h>

struct prof_thread;

void prof_take_sample(const siginfo_t *information, const ucontext_t *context);

/* The calling thread is ending, and its clock has stopped. */
void prof_samples_end_thread(struct prof_thread *thread);

/* Discards the samples, and from now on keeps those from `start` up to `end`. If that range is
 * empty it keeps all. */
void prof_samples_restart(uintptr_t start, uintptr_t end);
bool prof_samples_have_range(void);

/* Ties samples to an image that has been unloaded, before its addresses are used again. */
void prof_samples_retire(const struct prof_image *image);

void prof_samples_fork_child(void);

/* Makes every library known that has samples. */
void prof_samples_find_images(void);

/* Writes the records of PROF_CHUNK_SAMPLES, and returns the time that they stand for. */
uint64_t prof_samples_write(struct prof_writer *writer);

/* Writes a loss if samples stand for much less than the time used. */
void prof_samples_write_shortfall(struct prof_writer *writer, uint64_t sampled_time,
                                  struct prof_cpu_time used);

#endif
