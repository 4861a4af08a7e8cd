/* What a first pass learns of the files of one trace: names, threads, the clock, and where each
 * stream's chunks are. Its size does not depend on the number of events. */
#ifndef PROF_TRACE_TRACE_H
#define PROF_TRACE_TRACE_H

#include "base/map.h"
#include "base/pool.h"
#include "format/event.h"
#include "read/container.h"

struct trace_definition {
    struct prof_trace_label label;
    uint32_t index; /* in trace.definitions */
    const char *linkage;
    const char *file;
    const char *library;
    uint64_t line;
    uint64_t flags;
};

struct trace_thread {
    uint64_t id;
    const char *name; /* the last that it had */
    uint64_t first_ticks, last_ticks;
    bool selected;
};

struct trace_file {
    const char *name;
    struct container container;
};

/* A stream's chunks in one part. */
struct trace_run {
    uint64_t stream;
    uint64_t part;
    uint32_t file;
    uint64_t offset; /* of the first */
    uint64_t end;    /* of the last */
    uint64_t first_ticks;
};

/* Empty when zeroed. Strings belong to the pool. */
struct trace {
    struct pool strings;
    LIST(struct trace_file) files;
    LIST(struct trace_definition) definitions;
    LIST(struct trace_thread) threads; /* in order of their first events, once settled */
    LIST(struct trace_run) runs;
    LIST(uint64_t) parts;        /* their numbers; sorted once settled */
    struct map definition_index; /* id -> index + 1 */
    struct map thread_index;     /* id -> index + 1 */
    struct map run_index;        /* stream, part -> index + 1 */

    const char *program;
    const char *reason;
    uint64_t pid;
    uint64_t start_time; /* since the epoch */
    uint64_t start_ticks;
    uint64_t clock_ticks, clock_elapsed;
    uint64_t rate; /* nanoseconds a tick, in fixed point */
    uint64_t first_ticks, last_ticks;
    uint64_t event_count, lost_count, event_bytes;
    bool has_own_calls; /* some calls are in a thread's own buffer, not just the exception buffer */
};

/* The stream must be at its start and able to seek, and stays open as long as the trace is used.
 * Damage that can be read past gives a warning. The error does not name the file. */
bool trace_add_file(struct trace *trace, const char *name, FILE *file, struct error *error);

/* After the last file. `threads` is as selection.thread of model/profile.h. */
bool trace_settle(struct trace *trace, const char *threads, struct error *error);

void trace_free(struct trace *trace);

/* Nanoseconds since the process started. */
int64_t trace_time(const struct trace *trace, uint64_t ticks);

/* The name as other views give it. The caller frees it. */
char *trace_function_name(const struct trace_definition *function);

/* Whether parts between these two were not given. */
bool trace_lacks_parts(const struct trace *trace, uint64_t earlier, uint64_t later);

#endif
