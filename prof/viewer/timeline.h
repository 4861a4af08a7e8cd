/* The calls of a trace, as page/model/timeline.js reads them. */
#ifndef PROF_VIEWER_TIMELINE_H
#define PROF_VIEWER_TIMELINE_H

#include "base/memory.h"
#include "trace/load.h"

#include <stdint.h>
#include <stdio.h>

/* Of a trace with more, the page gets the longest, and so has the callers of all that it has. */
enum { TIMELINE_CALL_LIMIT = 500000 };

/* Empty when zeroed. */
struct timeline {
    LIST(struct trace_call) calls;
    uint64_t omitted;
    int64_t least_length; /* of a call that may still be kept */
};

void timeline_add(struct timeline *timeline, struct trace_call call);

/* Writes null if there are no calls. */
void timeline_write(struct timeline *timeline, FILE *out);
void timeline_free(struct timeline *timeline);

#endif
