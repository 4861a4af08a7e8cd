/* The events of all streams in order of time. It holds one chunk for each stream under way. */
#ifndef PROF_TRACE_MERGE_H
#define PROF_TRACE_MERGE_H

#include "trace/trace.h"

/* Nanoseconds since the trace's first event. */
struct trace_window {
    int64_t from, to;
};

#define TRACE_WHOLE_WINDOW ((struct trace_window){0, INT64_MAX})

struct trace_event {
    enum prof_trace_event kind;                /* any but THREAD */
    int64_t time;                              /* since the trace's first event */
    uint32_t thread;                           /* index in trace.threads */
    bool shared;                               /* from the exception buffer */
    const struct trace_definition *definition; /* NULL for a gap */
    struct prof_trace_words words;             /* a gap has all of its own */
};

typedef void trace_visitor(const struct trace_event *event, void *context);

/* Visits the selected threads' events up to the time `until`. The trace must be settled. */
void trace_merge(struct trace *trace, int64_t until, trace_visitor *visit, void *context);

/* The time of the last event. */
int64_t trace_duration(const struct trace *trace);

#endif
