/* Writes every buffer to a file while threads run on. Async-signal-safe. */
#ifndef PROF_TRACE_FILES_SNAP_H
#define PROF_TRACE_FILES_SNAP_H

#include <stdbool.h>

bool prof_trace_snap(const char *reason);

#endif
