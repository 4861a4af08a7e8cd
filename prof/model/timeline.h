/* The single calls of a trace. */
#ifndef PROF_MODEL_TIMELINE_H
#define PROF_MODEL_TIMELINE_H

#include "base/memory.h"

#include <stdint.h>

/* Of a trace with more, the longest are kept, and so the callers of all that are kept. */
enum { TIMELINE_CALL_LIMIT = 500000 };

struct timed_call {
    uint32_t thread; /* index in profile.threads */
    uint32_t function;
    uint32_t depth;
    int64_t start, end; /* nanoseconds since the trace's first event */
};

/* Empty when zeroed. */
struct timeline {
    LIST(struct timed_call) calls;
    uint64_t omitted;
    int64_t least_length; /* of a call that may still be kept */
};

void timeline_add(struct timeline *timeline, struct timed_call call);

/* Applies the limit, and sorts by thread, depth and start. */
void timeline_finish(struct timeline *timeline);

#endif
