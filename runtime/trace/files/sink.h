/* The files of one output= or exception.output=: their names, wrapping and generations. One thread
 * at a time uses a sink. Async-signal-safe. */
#ifndef PROF_TRACE_FILES_SINK_H
#define PROF_TRACE_FILES_SINK_H

#include "core/output.h"
#include "trace/files/encoder.h"
#include "trace/files/report.h"
#include "trace/options/options.h"

#include <sys/stat.h>

struct prof_sink {
    struct prof_encoder encoder; /* first, so that its callbacks find the sink */
    const struct prof_trace_output *output;
    struct prof_date date;
    char path[PROF_PATH_SIZE];
    struct stat identity;
    uint64_t offset;
    uint32_t part_count; /* if it wraps */
    int descriptor;
    int error; /* the first; a negated errno */
    bool created;
    bool adds_pid;
};

/* The output must last, and its path be absolute. No file is made until there is something to
 * write. Fails without memory. */
bool prof_sink_open(struct prof_sink *sink, const struct prof_trace_output *output);

/* Closes the descriptor. The next write, from whichever thread, opens the file again. */
void prof_sink_release(struct prof_sink *sink);

/* Ends the file, and says if anything was lost. */
void prof_sink_close(struct prof_sink *sink);

/* Returns 0 if files can probably be made there, or a negated errno. */
int prof_sink_check(const struct prof_trace_output *output);

#endif
