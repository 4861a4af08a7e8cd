/* The writer thread, which takes events from rings to the output files. Nothing ever waits for it
 * once it has stopped making progress. */
#ifndef PROF_TRACE_FILES_STREAM_H
#define PROF_TRACE_FILES_STREAM_H

#include "trace/options/options.h"

/* Changes where threads' rings, or the shared ones, go. Returns 0 or a negated errno. Needs the
 * core's lock; prof_stream_start must follow. */
int prof_stream_set(bool shared, const struct prof_trace_output *output);

/* Starts the thread if there is output. Not async-signal-safe. */
void prof_stream_start(void);

/* Writes all that there is and leaves the files whole. After the second nothing more is written.
 * Async-signal-safe. */
void prof_stream_flush(void);
void prof_stream_finish(void);

/* Ends the thread. What comes later is written by whoever flushes. */
void prof_stream_stop(void);

void prof_stream_fork_child(void);

#endif
