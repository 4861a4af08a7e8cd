#include "trace/events/long_calls.h"

#include "trace/buffers/clock.h"
#include "trace/buffers/open_calls.h"

static _Atomic uint64_t least;

void prof_long_calls_configure(uint64_t least_duration)
{
    PROF_STORE(least, least_duration);
}

static void write_event(struct prof_ring *ring, const struct prof_ring_event *event)
{
    if (event->id && prof_ring_reserve(ring, event)) {
        prof_ring_append(ring, event, ring->gap);
        ring->gap = 0;
    } else if (event->id) {
        ring->gap = prof_gap_widened(ring->gap, event->kind);
    }
}

/* A Snap finds the held calls by their ring, and takes them to be of its latest thread. */
static struct prof_open_calls *held_calls(struct prof_ring *ring,
                                          const struct prof_ring_event *event)
{
    if (!PROF_LOAD(ring->current) || PROF_LOAD(ring->thread_id) != event->thread_id) {
        struct prof_ring_event thread = {
            0, PROF_TRACE_THREAD, event->ticks - 1, event->thread_id, {NULL, 0}};
        if (prof_ring_reserve(ring, &thread))
            prof_ring_append(ring, &thread, 0);
    }
    if (!PROF_LOAD(ring->held))
        PROF_STORE(ring->held, prof_map(sizeof(struct prof_open_calls)));
    struct prof_open_calls *held = PROF_LOAD(ring->held);
    if (held)
        prof_open_calls_claim(held, (uint64_t)event->thread_id);
    return held;
}

/* Whatever called a long call is longer still. */
static void write_entries(struct prof_ring *ring, struct prof_open_calls *held, int thread_id)
{
    for (size_t index = PROF_LOAD(held->written); index < PROF_LOAD(held->depth); index++) {
        struct prof_ring_event entry = prof_open_calls_entry(held, index);
        entry.thread_id = thread_id;
        PROF_STORE(held->written, index + 1);
        write_event(ring, &entry);
    }
}

static void end_call(struct prof_ring *ring, struct prof_open_calls *held,
                     const struct prof_ring_event *event)
{
    size_t index = PROF_LOAD(held->depth) - 1;
    const struct prof_open_call *call = &held->calls[index];
    uint32_t id = call->head >> PROF_HEAD_ID_SHIFT;
    if (id && id != event->id)
        return;
    if (id && (index < PROF_LOAD(held->written) ||
               prof_trace_duration(call->ticks, event->ticks) >= PROF_LOAD(least))) {
        write_entries(ring, held, event->thread_id);
        write_event(ring, event);
    }
    PROF_STORE(held->depth, index);
    if (index < PROF_LOAD(held->written))
        PROF_STORE(held->written, index);
}

void prof_long_calls_add(struct prof_ring *ring, const struct prof_ring_event *event)
{
    struct prof_open_calls *held = held_calls(ring, event);
    size_t depth = held ? PROF_LOAD(held->depth) : 0;
    if (held && prof_trace_opens(event->kind)) {
        prof_open_calls_push(held, event);
    } else if (!held || depth > PROF_OPEN_CALL_LIMIT) {
        PROF_STORE(ring->lost, PROF_LOAD(ring->lost) + 1);
        if (held)
            PROF_STORE(held->depth, depth - 1);
    } else if (depth) {
        end_call(ring, held, event);
    }
}
