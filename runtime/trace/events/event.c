#include "trace/events/event.h"

#include "arch/system.h"
#include "core/cycles.h"
#include "trace/buffers/clock.h"
#include "trace/events/counts.h"
#include "trace/events/long_calls.h"
#include "trace/events/show.h"

#include <signal.h>

/* The exception buffer is the first of these that is not being written at that instant. */
enum { SHARED_RING_COUNT = 64 };

static struct shared_ring {
    struct prof_ring ring;
    atomic_bool held;
} shared_rings[SHARED_RING_COUNT];

void prof_trace_forget_shared_rings(void)
{
    for (size_t i = 0; i < SHARED_RING_COUNT; i++)
        if (shared_rings[i].ring.block_size || PROF_LOAD(shared_rings[i].held))
            prof_wipe(&shared_rings[i], sizeof shared_rings[i]);
}

static struct prof_ring_event ring_event(const struct prof_trace_thread *thread,
                                         const struct prof_hit *hit, bool with_words)
{
    return (struct prof_ring_event){hit->definition->id,
                                    hit->kind,
                                    prof_trace_ticks(),
                                    thread->id,
                                    {hit->words.next, with_words ? hit->words.count : 0}};
}

static void count_as_lost(struct prof_ring *ring)
{
    atomic_fetch_add(&ring->lost, 1);
}

static void log_shared(const struct prof_trace_thread *thread, const struct prof_hit *hit)
{
    uint64_t mask = prof_change_mask(SIG_BLOCK, PROF_ALL_SIGNALS);
    struct shared_ring *shared = shared_rings;
    while (shared < shared_rings + SHARED_RING_COUNT && atomic_exchange(&shared->held, true))
        shared++;
    if (shared < shared_rings + SHARED_RING_COUNT) {
        struct prof_ring_event event = ring_event(thread, hit, true);
        shared->ring.shared = true;
        if (prof_ring_reserve(&shared->ring, &event))
            prof_ring_append(&shared->ring, &event, 0);
        PROF_STORE(shared->held, false);
    } else {
        count_as_lost(&shared_rings[0].ring);
    }
    prof_change_mask(SIG_SETMASK, mask);
}

static bool log_own(struct prof_ring *ring, const struct prof_ring_event *event)
{
    if (!prof_ring_reserve(ring, event))
        return false;
    struct prof_trace_local *local = prof_trace_local();
    prof_ring_append(ring, event, PROF_LOAD(local->gap) ? atomic_exchange(&local->gap, 0) : 0);
    return true;
}

/* The conditions are read last, so that whatever changes them later also closes the fast path. */
static void open_fast_path(const struct prof_ring *ring)
{
    struct prof_trace_local *local = prof_trace_local();
    PROF_STORE(local->stamp, ring->epoch + PROF_LOAD(prof_trace_state.generation));
    PROF_STORE(local->block, PROF_LOAD(ring->current));
    atomic_signal_fence(memory_order_seq_cst);
    if (!prof_trace_origin.counts_cycles || prof_cycles_are_forbidden() ||
        !prof_trace_is_running() || PROF_LOAD(local->gap) || PROF_LOAD(prof_trace_state.frozen))
        PROF_STORE(local->block, NULL);
}

static bool log_at_level(struct prof_trace_thread *thread, int level, const struct prof_hit *hit,
                         bool with_words)
{
    if (level == 0)
        PROF_STORE(prof_trace_local()->block, NULL);
    struct prof_ring_event event = ring_event(thread, hit, with_words);
    if (!log_own(&thread->rings[level], &event))
        return false;
    if (level == 0)
        open_fast_path(&thread->rings[0]);
    return true;
}

/* Lets the reader keep the thread's calls nested although it misses this end of one. */
static void widen_gap(enum prof_trace_event kind)
{
    struct prof_trace_local *local = prof_trace_local();
    uint64_t gap = PROF_LOAD(local->gap);
    while (!atomic_compare_exchange_weak(&local->gap, &gap, prof_gap_widened(gap, kind)))
        continue;
    PROF_STORE(local->block, NULL);
}

/* Returns whether the event is in the thread's own buffer. */
static bool send(const struct prof_hit *hit, unsigned destinations)
{
    if (PROF_LOAD(prof_trace_state.frozen))
        destinations &= ~(unsigned)PROF_TO_BUFFERS;
    struct prof_trace_thread *thread = destinations ? prof_trace_thread() : NULL;
    if (!thread)
        return false;
    if ((destinations & PROF_TO_COUNT) && hit->kind < PROF_TRACE_SWITCH_IN)
        prof_trace_count(thread, hit->definition->counter + prof_trace_closes(hit->kind));
    if (destinations & PROF_TO_EXCEPTION)
        log_shared(thread, hit);

    int level = prof_trace_hold_level(thread);
    if (level < 0) {
        if (destinations & PROF_TO_OWN_BUFFER)
            count_as_lost(&thread->rings[0]);
        return false;
    }
    bool logged = (destinations & PROF_TO_OWN_BUFFER) &&
                  log_at_level(thread, level, hit, destinations & PROF_TO_MAXIMAL);
    if (destinations & (PROF_TO_STDERR | PROF_TO_EXTERNAL))
        prof_trace_show(thread, level, hit, destinations);
    prof_trace_release_level(thread, level);
    return logged;
}

static void hold_back(const struct prof_hit *hit, unsigned destinations)
{
    struct prof_trace_thread *thread =
        PROF_LOAD(prof_trace_state.frozen) ? NULL : prof_trace_thread();
    int level = thread ? prof_trace_hold_level(thread) : -1;
    if (level < 0)
        return;
    struct prof_ring_event event = ring_event(thread, hit, destinations & PROF_TO_MAXIMAL);
    if (prof_trace_opens(hit->kind) && !(destinations & PROF_TO_OWN_BUFFER))
        event = (struct prof_ring_event){0, hit->kind, event.ticks, thread->id, {NULL, 0}};
    prof_long_calls_add(&thread->long_calls[level], &event);
    prof_trace_release_level(thread, level);
}

void prof_trace_deliver(const struct prof_hit *hit, unsigned destinations)
{
    struct prof_trace_local *local = prof_trace_local();
    bool nests = hit->tag & (PROF_TAG_PLAIN | PROF_TAG_BUFFERED);
    bool indents = hit->tag & PROF_TAG_INDENTS;
    if (hit->tag & PROF_TAG_HELD)
        hold_back(hit, destinations);
    /* The reader would take it for the end of some other call. */
    if (!nests && hit->kind != PROF_TRACE_POINT)
        destinations &= ~(unsigned)PROF_TO_OWN_BUFFER;

    if (indents && prof_trace_closes(hit->kind) && local->indent)
        local->indent--;
    if (!send(hit, destinations) && nests)
        widen_gap(hit->kind);
    if (indents && prof_trace_opens(hit->kind))
        local->indent++;
}

void prof_trace_emit(const struct prof_hit *hit)
{
    unsigned destinations = PROF_LOAD(hit->definition->destinations[prof_trace_closes(hit->kind)]);
    prof_trace_deliver(hit, prof_trace_is_running() ? destinations : 0);
}

void prof_trace_close_rings(void)
{
    struct prof_trace_thread *thread = PROF_LOAD(prof_trace_local()->thread);
    if (!thread ||
        !(PROF_LOAD(thread->rings[0].current) || PROF_LOAD(thread->long_calls[0].current)))
        return;
    struct prof_ring_event event = {0, PROF_TRACE_THREAD, prof_trace_ticks(), thread->id, {0, 0}};
    log_own(&thread->rings[0], &event);
}
