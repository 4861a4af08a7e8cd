#include "model/timeline.h"

static int compare_lengths(const void *left_item, const void *right_item)
{
    const struct timed_call *left = left_item;
    const struct timed_call *right = right_item;
    int order = COMPARE(right->end - right->start, left->end - left->start);
    return order ? order : COMPARE(left->depth, right->depth);
}

static int compare_places(const void *left_item, const void *right_item)
{
    const struct timed_call *left = left_item;
    const struct timed_call *right = right_item;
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
    const struct timed_call *shortest = &timeline->calls.items[TIMELINE_CALL_LIMIT - 1];
    timeline->least_length = shortest->end - shortest->start;
    timeline->omitted += timeline->calls.count - TIMELINE_CALL_LIMIT;
    timeline->calls.count = TIMELINE_CALL_LIMIT;
}

void timeline_add(struct timeline *timeline, struct timed_call call)
{
    if (call.end - call.start < timeline->least_length) {
        timeline->omitted++;
        return;
    }
    *LIST_APPEND(&timeline->calls) = call;
    if (timeline->calls.count == 2 * TIMELINE_CALL_LIMIT)
        keep_longest(timeline);
}

void timeline_finish(struct timeline *timeline)
{
    keep_longest(timeline);
    LIST_SORT(&timeline->calls, compare_places);
}
