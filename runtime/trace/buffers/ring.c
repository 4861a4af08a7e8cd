#include "trace/buffers/ring.h"

#include "arch/system.h"
#include "trace/buffers/open_calls.h"

#include <signal.h>
#include <sys/prctl.h>

enum {
    BLOCKS_IN_RING = 8,
    LEAST_BLOCK_SIZE = 2 << 10,
    LEAST_BLOCK_COUNT = 2,
    /* The time, the thread and a gap, which may all come before an event. */
    PRELUDE_WORDS = 1 + (1 + PROF_TRACE_THREAD_WORDS) + (1 + PROF_TRACE_GAP_WORDS),
    RING_GROWTH_LIMIT = 64 << 20,
    TOTAL_GROWTH_LIMIT = 256 << 20,
};

_Static_assert(sizeof(struct prof_trace_block) +
                       sizeof(uint64_t) * (PRELUDE_WORDS + 1 + PROF_TRACE_WORD_LIMIT) <=
                   LEAST_BLOCK_SIZE,
               "any event fits in an empty block");

struct prof_ring_settings prof_ring_settings;

static struct prof_ring *_Atomic rings;
static _Atomic uint32_t ring_count;
static _Atomic size_t total_growth;
static atomic_bool out_of_memory;

struct prof_ring *prof_rings(void)
{
    return PROF_LOAD(rings);
}

void prof_rings_forget(void)
{
    PROF_STORE(rings, NULL);
    PROF_STORE(ring_count, 0);
    PROF_STORE(total_growth, 0);
}

static void enlist(struct prof_ring *ring, int thread_id)
{
    ring->block_size = LEAST_BLOCK_SIZE;
    while (ring->block_size < PROF_TRACE_BLOCK_SIZE_LIMIT &&
           2 * ring->block_size * BLOCKS_IN_RING <= PROF_LOAD(prof_ring_settings.size))
        ring->block_size *= 2;
    PROF_STORE(ring->thread_id, thread_id);
    ring->number = atomic_fetch_add(&ring_count, 1);
    ring->next = PROF_LOAD(rings);
    while (!atomic_compare_exchange_weak(&rings, &ring->next, ring))
        continue;
}

static size_t usual_block_count(const struct prof_ring *ring)
{
    size_t count = PROF_LOAD(prof_ring_settings.size) / ring->block_size;
    return count < LEAST_BLOCK_COUNT ? LEAST_BLOCK_COUNT : count;
}

static bool is_streaming(const struct prof_ring *ring)
{
    return PROF_LOAD(prof_ring_settings.streams[ring->shared]);
}

static struct prof_trace_block *reusable_block(const struct prof_ring *ring)
{
    if (PROF_LOAD(ring->block_count) < LEAST_BLOCK_COUNT)
        return NULL;
    struct prof_trace_block *oldest = PROF_LOAD(PROF_LOAD(ring->current)->next);
    bool awaited = is_streaming(ring) && PROF_LOAD(oldest->sequence) >= PROF_LOAD(ring->unwritten);
    return awaited ? NULL : oldest;
}

static bool may_add_block(const struct prof_ring *ring)
{
    if (!ring->block_size)
        return true;
    size_t count = PROF_LOAD(ring->block_count);
    size_t usual = usual_block_count(ring);
    if (count < usual)
        return !count || !PROF_LOAD(out_of_memory);
    return !reusable_block(ring) && PROF_LOAD(prof_ring_settings.grows) &&
           !PROF_LOAD(out_of_memory) && (count - usual) * ring->block_size < RING_GROWTH_LIMIT &&
           PROF_LOAD(total_growth) < TOTAL_GROWTH_LIMIT;
}

static struct prof_trace_block *add_block(struct prof_ring *ring)
{
    struct prof_trace_block *block = prof_map(ring->block_size);
    PROF_STORE(out_of_memory, !block);
    if (!block)
        return NULL;
    block->limit = (uint64_t *)((char *)block + ring->block_size);
    struct prof_trace_block *before = PROF_LOAD(ring->current);
    struct prof_trace_block *after = before ? PROF_LOAD(before->next) : block;
    PROF_STORE(block->next, after);
    PROF_STORE(block->previous, before ? before : block);
    PROF_STORE(after->previous, block);
    if (before)
        PROF_STORE(before->next, block);
    if (atomic_fetch_add(&ring->block_count, 1) >= usual_block_count(ring))
        atomic_fetch_add(&total_growth, ring->block_size);
    return block;
}

static void keep_outline(struct prof_ring *ring, const struct prof_trace_block *block)
{
    if (!ring->keeps_outline || !PROF_LOAD(block->sequence))
        return;
    if (!PROF_LOAD(ring->overwritten))
        PROF_STORE(ring->overwritten, prof_map(sizeof(struct prof_open_calls)));
    ring->keeps_outline = PROF_LOAD(ring->overwritten) != NULL;
    if (ring->keeps_outline)
        prof_open_calls_pass(PROF_LOAD(ring->overwritten), block);
}

static void make_current(struct prof_ring *ring, struct prof_trace_block *block)
{
    const struct prof_trace_block *full = PROF_LOAD(ring->current);
    uint64_t sequence = full ? PROF_LOAD(full->sequence) + 1 : 1;
    keep_outline(ring, block);
    atomic_store(&block->sequence, 0);
    PROF_STORE(block->cursor, block->words);
    PROF_STORE(block->sequence, sequence);
    PROF_STORE(ring->current, block);
    if (is_streaming(ring) && sequence - PROF_LOAD(ring->unwritten) >= usual_block_count(ring) / 2)
        PROF_LOAD(prof_ring_settings.wake_writer)();
}

/* Signals are blocked, as a handler that left by siglongjmp would leave the ring half changed. */
static bool advance(struct prof_ring *ring, int thread_id)
{
    bool adds = may_add_block(ring);
    if (!adds && !reusable_block(ring))
        return false;
    uint64_t mask = prof_change_mask(SIG_BLOCK, PROF_ALL_SIGNALS);
    if (!ring->block_size)
        enlist(ring, thread_id);
    struct prof_trace_block *block = adds ? add_block(ring) : NULL;
    if (!block)
        block = reusable_block(ring);
    if (block)
        make_current(ring, block);
    prof_change_mask(SIG_SETMASK, mask);
    return block;
}

bool prof_ring_reserve(struct prof_ring *ring, const struct prof_ring_event *event)
{
    const struct prof_trace_block *block = PROF_LOAD(ring->current);
    size_t room = block ? (size_t)(block->limit - PROF_LOAD(block->cursor)) : 0;
    if (room > PRELUDE_WORDS + event->words.count || advance(ring, event->thread_id))
        return true;
    if (event->kind != PROF_TRACE_THREAD)
        PROF_STORE(ring->lost, PROF_LOAD(ring->lost) + 1);
    return false;
}

static uint64_t first_word(uint32_t id, enum prof_trace_event kind, size_t length, uint64_t ticks)
{
    return (uint64_t)prof_ring_head(id, kind, length) << 32 | (uint32_t)ticks;
}

static uint64_t *put_event(uint64_t *cursor, const struct prof_ring_event *event)
{
    *cursor++ = first_word(event->id, event->kind, event->words.count, event->ticks);
    for (size_t i = 0; i < event->words.count; i++)
        *cursor++ = event->words.next[i];
    return cursor;
}

uint64_t *prof_ring_put_dated(uint64_t *cursor, const struct prof_ring_event *event)
{
    *cursor = event->ticks >> 32;
    return put_event(cursor + 1, event);
}

static uint64_t *put_thread(uint64_t *cursor, const struct prof_ring *ring,
                            const struct prof_ring_event *event)
{
    *cursor++ = first_word(0, PROF_TRACE_THREAD, PROF_TRACE_THREAD_WORDS, event->ticks);
    cursor[PROF_TRACE_THREAD_ID] = (uint64_t)event->thread_id;
    cursor[PROF_TRACE_THREAD_SHARED] = ring->shared;
    cursor[PROF_TRACE_THREAD_NAME] = 0;
    cursor[PROF_TRACE_THREAD_NAME + 1] = 0;
    PROF_SYSTEM(prctl, PR_GET_NAME, &cursor[PROF_TRACE_THREAD_NAME]);
    return cursor + PROF_TRACE_THREAD_WORDS;
}

static uint64_t *put_gap(uint64_t *cursor, uint64_t ticks, uint64_t lost, uint64_t gap)
{
    *cursor++ = first_word(0, PROF_TRACE_GAP, PROF_TRACE_GAP_WORDS, ticks);
    cursor[PROF_TRACE_GAP_LOST] = lost;
    cursor[PROF_TRACE_GAP_CLOSED] = gap >> 32;
    cursor[PROF_TRACE_GAP_OPENED] = (uint32_t)gap;
    cursor[PROF_TRACE_GAP_OUTLINE] = 0;
    return cursor + PROF_TRACE_GAP_WORDS;
}

/* One store of the cursor publishes it all, so no reader and no abandoned call sees half of it. */
void prof_ring_append(struct prof_ring *ring, const struct prof_ring_event *event, uint64_t gap)
{
    struct prof_trace_block *block = PROF_LOAD(ring->current);
    uint64_t *cursor = PROF_LOAD(block->cursor);
    bool first = cursor == block->words;
    uint64_t lost = PROF_LOAD(ring->lost);
    if (first || event->ticks >> 32 != ring->epoch)
        *cursor++ = event->ticks >> 32;
    if (first || event->thread_id != PROF_LOAD(ring->thread_id) || event->kind == PROF_TRACE_THREAD)
        cursor = put_thread(cursor, ring, event);
    if (lost || gap)
        cursor = put_gap(cursor, event->ticks, lost, gap);
    if (event->kind != PROF_TRACE_THREAD)
        cursor = put_event(cursor, event);
    PROF_STORE(block->cursor, cursor);
    PROF_STORE(ring->lost, 0);
    PROF_STORE(ring->thread_id, event->thread_id);
    ring->epoch = (uint32_t)(event->ticks >> 32);
}

long prof_ring_copy(const struct prof_trace_block *block, uint64_t sequence, size_t first,
                    uint64_t *end)
{
    if (PROF_LOAD(block->sequence) != sequence)
        return -1;
    const uint64_t *source = block->words + first;
    long count = PROF_LOAD(block->cursor) - source;
    end -= count > 0 ? count : 0;
    for (long i = 0; i < count; i++)
        end[i] = source[i];
    atomic_thread_fence(memory_order_seq_cst);
    return PROF_LOAD(block->sequence) == sequence ? count : -1;
}
