/* Writes every buffer to a file while threads run on. Async-signal-safe. */
#ifndef PROF_TRACE_FILES_SNAP_H
#define PROF_TRACE_FILES_SNAP_H

#include <stdbool.h>

bool prof_trace_snap(const char *reason);

/* Returns 0 or a negated errno. */
int prof_trace_snap_to_descriptor(const char *reason, int descriptor);

/* Writes one without a word, in place of the last such. It is then either announced or removed, or
 * in a child forgotten. These need the lock. */
void prof_trace_snap_in_advance(const char *reason);
void prof_trace_settle_snap(bool keeps);
void prof_trace_forget_snap(void);

#endif
