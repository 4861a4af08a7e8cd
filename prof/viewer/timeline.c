#include "viewer/timeline.h"

#include <inttypes.h>

void timeline_write(const struct timeline *timeline, FILE *out)
{
    if (!timeline->calls.count) {
        fputs("null", out);
        return;
    }
    int64_t origin = INT64_MAX;
    for (size_t i = 0; i < timeline->calls.count; i++)
        if (timeline->calls.items[i].start < origin)
            origin = timeline->calls.items[i].start;
    fprintf(out, "{\"omitted\":%" PRIu64 ",\"calls\":[", timeline->omitted);
    for (size_t i = 0; i < timeline->calls.count; i++) {
        const struct timed_call *call = &timeline->calls.items[i];
        fprintf(out, "%s%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRId64 ",%" PRId64, i ? "," : "",
                call->thread, call->depth, call->function, call->start - origin,
                call->end - call->start);
    }
    fputs("]}", out);
}
