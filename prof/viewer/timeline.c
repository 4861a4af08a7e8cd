#include "viewer/timeline.h"

#include <inttypes.h>

static int compare_lengths(const void *left_item, const void *right_item)
{
    const struct trace_call *left = left_item;
    const struct trace_call *right = right_item;
    int order = COMPARE(right->end - right->start, left->end - left->start);
    return order ? order : COMPARE(left->depth, right->depth);
}

static int compare_places(const void *left_item, const void *right_item)
{
    const struct trace_call *left = left_item;
    const struct trace_call *right = right_item;
    if (left->thread != right->thread)
        return COMPARE(left->thread, right->thread);
    if (left->depth != right->depth)
        return COMPARE(left->depth, right->depth);
    return left->start != right->start ? COMPARE(left->start, right->start)
                                       : COMPARE(left->end, right->end);
}

static void keep_longest(struct timeline *timeline)
{
    if (timeline->calls.count <= TIMELINE_CALL_LIMIT)
        return;
    LIST_SORT(&timeline->calls, compare_lengths);
    const struct trace_call *shortest = &timeline->calls.items[TIMELINE_CALL_LIMIT - 1];
    timeline->least_length = shortest->end - shortest->start;
    timeline->omitted += timeline->calls.count - TIMELINE_CALL_LIMIT;
    timeline->calls.count = TIMELINE_CALL_LIMIT;
}

void timeline_add(struct timeline *timeline, struct trace_call call)
{
    if (call.end - call.start < timeline->least_length) {
        timeline->omitted++;
        return;
    }
    *LIST_APPEND(&timeline->calls) = call;
    if (timeline->calls.count == 2 * TIMELINE_CALL_LIMIT)
        keep_longest(timeline);
}

void timeline_write(struct timeline *timeline, FILE *out)
{
    if (!timeline->calls.count) {
        fputs("null", out);
        return;
    }
    keep_longest(timeline);
    LIST_SORT(&timeline->calls, compare_places);
    int64_t origin = INT64_MAX;
    for (size_t i = 0; i < timeline->calls.count; i++)
        if (timeline->calls.items[i].start < origin)
            origin = timeline->calls.items[i].start;
    fprintf(out, "{\"omitted\":%" PRIu64 ",\"calls\":[", timeline->omitted);
    for (size_t i = 0; i < timeline->calls.count; i++) {
        const struct trace_call *call = &timeline->calls.items[i];
        fprintf(out, "%s%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRId64 ",%" PRId64, i ? "," : "",
                call->thread, call->depth, call->function, call->start - origin,
                call->end - call->start);
    }
    fputs("]}", out);
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->calls.items);
    *timeline = (struct timeline){0};
}
