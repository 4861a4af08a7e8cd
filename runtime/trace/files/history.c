#include "trace/files/history.h"

#include "arch/system.h"
#include "trace/buffers/clock.h"
#include "trace/buffers/open_calls.h"

#include <time.h>

enum {
    /* A copy that the ring's thread overtook, because this one was descheduled, is made again. */
    COPY_ATTEMPTS = 4,
    /* That thread may also be descheduled while it changes the outline. */
    PAUSE_COUNT = 200,
    PAUSE_NANOSECONDS = 500 * 1000,
    /* A block starts with the high half of the time, and the event THREAD. */
    BLOCK_THREAD = 2,
};

struct calls_copy {
    size_t count;
    uint64_t words[PROF_OPEN_CALLS_COPY_WORDS];
};

struct copy {
    struct calls_copy outline, held;
    uint64_t *end;
    uint64_t newest;    /* the sequence of the block that ends there */
    size_t block_count; /* that were copied */
    uint64_t *starts[]; /* of each, from the newest back */
};

/* Copies from the newest block back, for as long as they stay unchanged. */
static void copy_blocks(struct copy *copy, const struct prof_ring *ring, size_t most)
{
    const struct prof_trace_block *block = PROF_LOAD(ring->current);
    uint64_t *start = copy->end;
    copy->newest = PROF_LOAD(block->sequence);
    for (copy->block_count = 0; copy->block_count < most && copy->block_count < copy->newest;) {
        long count = prof_ring_copy(block, copy->newest - copy->block_count, 0, start);
        if (count < 0)
            break;
        start -= count;
        copy->starts[copy->block_count++] = start;
        block = PROF_LOAD(block->previous);
    }
}

/* Returns the block that the outline leads to, or 0 if it would not hold still. */
static uint64_t copy_outline(struct calls_copy *copy, const struct prof_open_calls *outline)
{
    for (int pauses = 0; pauses < PAUSE_COUNT; pauses++) {
        uint64_t sequence = PROF_LOAD(outline->sequence);
        copy->count = sequence ? prof_open_calls_copy(outline, true, copy->words) : 0;
        atomic_thread_fence(memory_order_seq_cst);
        if (sequence && sequence == PROF_LOAD(outline->sequence))
            return sequence;
        if (!PROF_LOAD(outline->sequence))
            PROF_SYSTEM(nanosleep, &(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    return 0;
}

static void copy_held_calls(struct calls_copy *copy, const struct prof_ring *ring)
{
    const struct prof_open_calls *held = PROF_LOAD(ring->held);
    copy->count = held ? prof_open_calls_copy(held, false, copy->words) : 0;
}

/* Blocks that the outline has passed meanwhile are dropped. */
static void copy_ring(struct copy *copy, const struct prof_ring *ring, size_t block_count)
{
    copy_held_calls(&copy->held, ring);
    copy_blocks(copy, ring, block_count);
    const struct prof_open_calls *outline = PROF_LOAD(ring->overwritten);
    uint64_t first = outline ? copy_outline(&copy->outline, outline) : 0;
    if (first && first <= copy->newest && copy->newest - first < copy->block_count)
        copy->block_count = copy->newest - first + 1;
    else
        copy->outline.count = 0;
}

static uint64_t ticks_of(const uint64_t *dated_event)
{
    return dated_event[0] << 32 | (uint32_t)dated_event[1];
}

static void add_one(struct prof_encoder *encoder, struct prof_ring_position *position,
                    const struct prof_ring_event *event)
{
    uint64_t words[2 + PROF_TRACE_WORD_LIMIT];
    prof_encoder_add(encoder, position, words, (size_t)(prof_ring_put_dated(words, event) - words));
}

static void add_outline_end(struct prof_encoder *encoder, struct prof_ring_position *position,
                            enum prof_trace_outline end, uint64_t ticks)
{
    const uint64_t gap[PROF_TRACE_GAP_WORDS] = {[PROF_TRACE_GAP_OUTLINE] = end};
    add_one(encoder, position,
            &(struct prof_ring_event){0, PROF_TRACE_GAP, ticks, 0, {gap, PROF_TRACE_GAP_WORDS}});
}

static void add_outline(struct prof_encoder *encoder, struct prof_ring_position *position,
                        const struct calls_copy *outline, const uint64_t *oldest_block)
{
    prof_copy(position->thread, oldest_block + BLOCK_THREAD, sizeof position->thread);
    add_outline_end(encoder, position, PROF_TRACE_OUTLINE_BEGINS, ticks_of(outline->words));
    prof_encoder_add(encoder, position, outline->words, outline->count);
    add_outline_end(encoder, position, PROF_TRACE_OUTLINE_ENDS, ticks_of(oldest_block));
}

/* Those that are older than the ring's latest event have reached it, or have ended. */
static void add_newer_calls(struct prof_encoder *encoder, struct prof_ring_position *position,
                            const struct calls_copy *held)
{
    const uint64_t *call = held->words;
    const uint64_t *end = call + held->count;
    while (call < end && ticks_of(call) <= position->ticks)
        call += 2 + prof_ring_event_of((uint32_t)(call[1] >> 32), 0, NULL).words.count;
    prof_encoder_add(encoder, position, call, (size_t)(end - call));
}

/* The reader takes calls that are open to last until the latest event of all. */
static void add_present(struct prof_encoder *encoder, struct prof_ring_position *position)
{
    if (PROF_LOAD(prof_trace_state.suspended) || PROF_LOAD(prof_trace_state.frozen))
        return;
    const uint64_t nothing[PROF_TRACE_GAP_WORDS] = {0};
    add_one(encoder, position,
            &(struct prof_ring_event){
                0, PROF_TRACE_GAP, prof_trace_ticks(), 0, {nothing, PROF_TRACE_GAP_WORDS}});
}

static void add_copy(struct prof_encoder *encoder, struct prof_ring_position *position,
                     const struct copy *copy)
{
    const uint64_t *start = copy->block_count ? copy->starts[copy->block_count - 1] : copy->end;
    if (start == copy->end)
        return;
    if (copy->outline.count)
        add_outline(encoder, position, &copy->outline, start);
    prof_encoder_add(encoder, position, start, (size_t)(copy->end - start));
    add_newer_calls(encoder, position, &copy->held);
}

bool prof_add_history(struct prof_encoder *encoder, const struct prof_ring *ring)
{
    struct prof_ring_position position = {.stream = ring->number};
    size_t block_count = PROF_LOAD(ring->current) ? PROF_LOAD(ring->block_count) : 0;
    size_t size = sizeof(struct copy) + block_count * (sizeof(void *) + ring->block_size);
    struct copy *copy = block_count ? prof_map(size) : NULL;
    if (copy) {
        copy->end = (uint64_t *)((char *)copy + size);
        for (int attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
            copy_ring(copy, ring, block_count);
            if (2 * copy->block_count >= block_count)
                break;
        }
        add_copy(encoder, &position, copy);
        if (ring->keeps_outline && position.ticks)
            add_present(encoder, &position);
        prof_unmap(copy, size);
    }
    prof_encoder_mark_losses(encoder, &position, ring);
    return copy || !block_count;
}

void prof_add_held_calls(struct prof_encoder *encoder, struct prof_ring_position *position,
                         const struct prof_ring *ring)
{
    struct calls_copy *held = PROF_LOAD(ring->held) ? prof_map(sizeof *held) : NULL;
    if (!held)
        return;
    copy_held_calls(held, ring);
    add_newer_calls(encoder, position, held);
    prof_unmap(held, sizeof *held);
}
