#include "heap/events.h"

#include "heap/exact.h"
#include "heap/sampled.h"
#include "life/api.h"
#include "probe/events.h"
#include "tree/count.h"

#pragma GCC visibility push(default)
#include <mon.h>
#pragma GCC visibility pop

/* The latest PROF_EVENT_REQUEST. One within another leaves the outer's progress as it was, unless
 * it allocates, and then the outer sees that too. */
static PROF_THREAD_LOCAL struct {
    uint64_t progress;
    uintptr_t resized;
    struct prof_release release;
} request;

static inline uint64_t progress(void)
{
    return prof_heap_is_exact ? prof_exact_serial : prof_sampled_progress();
}

static inline struct prof_release note_free(uintptr_t key)
{
    if (prof_heap_is_exact)
        return prof_exact_resizing(key);
    return prof_may_be_sampled(key) ? prof_sampled_freed(key) : (struct prof_release){0};
}

static inline void note_block(uintptr_t key, size_t size, bool is_outer_layer,
                              const struct prof_arrival *arrival)
{
    if (prof_heap_is_exact) {
        if (prof_account_is_open())
            prof_exact_report(key, size, prof_tree_hooked_call(arrival), is_outer_layer);
    } else if (!is_outer_layer && !prof_sampled_skip(size)) {
        uint32_t count = prof_sampled_stop(size);
        if (count)
            prof_sampled_allocated(key, size, count);
    }
}

static void begin_request(uintptr_t resized)
{
    request.progress = progress();
    if (!resized || resized == request.resized)
        return;
    request.resized = resized;
    request.release = note_free(resized);
}

static void end_request(uintptr_t block, size_t size, const struct prof_arrival *arrival)
{
    if (block)
        note_block(block, size, request.progress != progress(), arrival);
    else if (size && request.resized && request.release.block.site)
        (prof_heap_is_exact ? prof_exact_kept : prof_sampled_kept)(request.resized,
                                                                   request.release);
    request.resized = 0;
}

static inline void hear_type(uintptr_t type, uintptr_t block)
{
    if (prof_heap_is_exact || prof_sampled_was_latest())
        prof_account_give_type((const char *)type, block);
}

/* Only an exact record of an allocation needs the arrival. */
static inline void dispatch(uint32_t kind, uintptr_t subject, uintptr_t value,
                            const struct prof_arrival *arrival)
{
    if (kind == PROF_EVENT_TYPE)
        hear_type(subject, value);
    else if (kind == PROF_EVENT_FREE)
        note_free(subject);
    else if (kind == PROF_EVENT_REQUEST)
        begin_request(subject);
    else if (kind == PROF_EVENT_ALLOCATION)
        end_request(subject, value, arrival);
}

static __attribute__((noinline)) void hear(uint32_t kind, uintptr_t subject, uintptr_t value,
                                           struct prof_arrival arrival)
{
    dispatch(kind, subject, value, &arrival);
}

/* prof_module.event, as long as no other events are wanted. */
static void receive(uint32_t kind, uintptr_t subject, uintptr_t value)
{
    if (kind == PROF_EVENT_ALLOCATION && prof_heap_is_exact)
        hear(kind, subject, value, PROF_OWN_ARRIVAL());
    else
        dispatch(kind, subject, value, NULL);
}

void prof_allocated(const void *block, size_t size)
{
    if (block)
        note_block((uintptr_t)block | PROF_POOL_KEY, size, false, &PROF_OWN_ARRIVAL());
}

void prof_freed(const void *block)
{
    note_free((uintptr_t)block | PROF_POOL_KEY);
}

void prof_heap_events_start(void)
{
    prof_api_provide(PROF_API_prof_allocated, (prof_code)prof_allocated);
    prof_api_provide(PROF_API_prof_freed, (prof_code)prof_freed);
    prof_probe_pass_heap_events(hear);
}

void prof_heap_events_enable(struct prof_module *module)
{
    if (module->events)
        return;
    module->event = (prof_code)receive;
    atomic_thread_fence(memory_order_release);
    module->events = 1;
}
