/* Makes a profile of a trace: its call tree, with measured times. */
#ifndef PROF_TRACE_LOAD_H
#define PROF_TRACE_LOAD_H

#include "model/profile.h"
#include "trace/merge.h"

/* The trace must be settled. */
void trace_fill_profile(struct trace *trace, struct trace_window window, struct profile *profile);

struct trace_call {
    uint32_t thread;   /* index in profile.threads */
    uint32_t function; /* its number in the profile */
    uint32_t depth;
    int64_t start, end; /* nanoseconds since the trace's first event */
};

/* From now on trace_fill_profile reports each call, after its callees. NULL stops that. */
void trace_observe_calls(void (*observe)(const struct trace_call *call, void *context),
                         void *context);

#endif
