#ifndef PROF_BASE_WRITE_H
#define PROF_BASE_WRITE_H

#include <stddef.h>
#include <stdint.h>

/* Writes everything, and returns 0 or a negated errno. A closed pipe or a limit on file size is an
 * error, and raises no signal. Async-signal-safe. */
int prof_write_all(int descriptor, const void *bytes, size_t size);

/* Call it before a seccomp filter, and after a change of limits, with the file that is held open or
 * -1. Async-signal-safe. */
void prof_write_note_limit(int descriptor);

/* Changes whenever a thread has written something, which shows that it is not stuck. */
uint32_t prof_write_progress(void);

#endif
