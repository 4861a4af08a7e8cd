#ifndef PROF_BASE_WRITE_H
#define PROF_BASE_WRITE_H

#include <stddef.h>

/* Writes everything, and returns 0 or a negated errno. A closed pipe or a limit on file size is an
 * error, and raises no signal. Async-signal-safe. */
int prof_write_all(int descriptor, const void *bytes, size_t size);

#endif
