#include "read/shortfalls.h"

#include "read/stacks.h"

/* With caller 0, of all calls of the function. It moves at the next call. */
static struct shortfall *shortfall_of(struct reading *reading, uint32_t caller, uint32_t callee)
{
    uint32_t *item = map_at(&reading->shortfalls_by_call, caller, callee);
    if (!*item) {
        *LIST_APPEND(&reading->shortfalls) = (struct shortfall){caller, callee, 0};
        *item = (uint32_t)reading->shortfalls.count;
    }
    return &reading->shortfalls.items[*item - 1];
}

static int64_t calls_lacking(const struct reading *reading, uint32_t caller, uint32_t callee)
{
    uint32_t item = map_get(&reading->shortfalls_by_call, caller, callee);
    return item ? reading->shortfalls.items[item - 1].calls : 0;
}

void shortfalls_note_function(struct reading *reading, uint32_t function, int64_t calls)
{
    if (reading_has(reading, PROF_RECORDED_TREE))
        shortfall_of(reading, 0, function)->calls += calls;
}

void shortfalls_note_path(struct reading *reading, uint32_t frame, int64_t calls, bool with_inlined)
{
    uint32_t caller, callee;
    if (!stacks_find_call(reading->stacks, frame, with_inlined, &caller, &callee))
        return;
    shortfall_of(reading, 0, callee)->calls -= calls;
    if (caller)
        shortfall_of(reading, caller, callee)->calls -= calls;
}

/* Leaves each function only the shortfall for which no caller's sites account. */
static void blame_callers(struct reading *reading)
{
    for (size_t i = 0; i < reading->call_sites.count; i++) {
        const struct call_site *site = &reading->call_sites.items[i];
        shortfall_of(reading, site->caller, site->callee)->calls += site->calls;
    }
    for (size_t i = 0; i < reading->shortfalls.count; i++) {
        struct shortfall *edge = &reading->shortfalls.items[i];
        if (edge->caller && calls_lacking(reading, 0, edge->callee) <= 0)
            edge->calls = 0;
    }
    for (size_t i = 0; i < reading->shortfalls.count; i++) {
        struct shortfall edge = reading->shortfalls.items[i];
        if (edge.caller && edge.calls > 0)
            shortfall_of(reading, 0, edge.callee)->calls -= edge.calls;
    }
}

static bool lacks_calls(const void *reading, uint32_t caller, uint32_t callee)
{
    return calls_lacking(reading, 0, callee) > 0 || calls_lacking(reading, caller, callee) > 0;
}

void shortfalls_finish(struct reading *reading)
{
    if (!reading_has(reading, PROF_RECORDED_TREE) || !reading_has(reading, PROF_RECORDED_PATHS))
        return;
    blame_callers(reading);
    stacks_doubt_calls(reading->stacks, lacks_calls, reading);
}
