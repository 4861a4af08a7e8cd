#include "trace/buffers/open_calls.h"

void prof_open_calls_claim(struct prof_open_calls *open, uint64_t thread_id)
{
    if (open->thread_id == thread_id)
        return;
    PROF_STORE(open->depth, 0);
    PROF_STORE(open->written, 0);
    open->thread_id = thread_id;
}

void prof_open_calls_push(struct prof_open_calls *open, const struct prof_ring_event *entry)
{
    size_t depth = PROF_LOAD(open->depth);
    if (depth < PROF_OPEN_CALL_LIMIT) {
        size_t count = entry->words.count <= PROF_OPEN_CALL_WORDS ? entry->words.count : 0;
        open->calls[depth] =
            (struct prof_open_call){entry->ticks, prof_ring_head(entry->id, entry->kind, count)};
        for (size_t i = 0; i < count; i++)
            open->words[depth][i] = entry->words.next[i];
    }
    PROF_STORE(open->depth, depth + 1);
}

struct prof_ring_event prof_open_calls_entry(const struct prof_open_calls *open, size_t index)
{
    struct prof_open_call call = open->calls[index];
    return prof_ring_event_of(call.head, call.ticks, open->words[index]);
}

/* A handler that leaves a probe by siglongjmp can leave an exit without its entry. */
static void pop(struct prof_open_calls *open, uint32_t id)
{
    size_t depth = PROF_LOAD(open->depth);
    if (!depth)
        return;
    uint32_t head = depth <= PROF_OPEN_CALL_LIMIT ? open->calls[depth - 1].head : 0;
    if (!head || head >> PROF_HEAD_ID_SHIFT == id)
        PROF_STORE(open->depth, depth - 1);
}

static void pass_event(struct prof_open_calls *open, const struct prof_ring_event *event)
{
    if (prof_trace_opens(event->kind)) {
        prof_open_calls_push(open, event);
    } else if (prof_trace_closes(event->kind)) {
        pop(open, event->id);
    } else if (event->kind == PROF_TRACE_THREAD) {
        prof_open_calls_claim(open, event->words.next[PROF_TRACE_THREAD_ID]);
    } else if (event->kind == PROF_TRACE_GAP) {
        size_t depth = PROF_LOAD(open->depth);
        uint64_t closed = event->words.next[PROF_TRACE_GAP_CLOSED];
        PROF_STORE(open->depth, closed < depth ? depth - closed : 0);
        for (uint64_t left = event->words.next[PROF_TRACE_GAP_OPENED]; left; left--)
            prof_open_calls_push(open, &(struct prof_ring_event){.ticks = event->ticks});
    }
}

/* Does what pass_event would for entries and exits without words: nearly all events. No predictor
 * could tell which of the two comes next, so both take the same path. */
static const uint64_t *pass_plain_events(struct prof_open_calls *open, uint64_t epoch,
                                         const uint64_t *word, const uint64_t *end)
{
    size_t depth = PROF_LOAD(open->depth);
    for (; word < end && depth < PROF_OPEN_CALL_LIMIT; word++) {
        uint32_t head = (uint32_t)(*word >> 32);
        uint32_t is_exit = (head & ((1 << PROF_HEAD_ID_SHIFT) - 1)) - PROF_TRACE_ENTER;
        if (is_exit > (depth > 0) ||
            (-is_exit & (head ^ open->calls[depth - is_exit].head)) >> PROF_HEAD_ID_SHIFT)
            break;
        open->calls[depth].ticks = epoch | (uint32_t)*word;
        open->calls[depth].head = head;
        depth += 1 - 2 * (size_t)is_exit;
    }
    PROF_STORE(open->depth, depth);
    return word;
}

void prof_open_calls_pass(struct prof_open_calls *open, const struct prof_trace_block *block)
{
    atomic_store(&open->sequence, 0);
    const uint64_t *word = block->words;
    const uint64_t *end = PROF_LOAD(block->cursor);
    uint64_t epoch = 0;
    while ((word = pass_plain_events(open, epoch, word, end)) < end) {
        uint32_t head = (uint32_t)(*word >> 32);
        if (!head)
            epoch = *word << 32;
        struct prof_ring_event event = prof_ring_event_of(head, epoch | (uint32_t)*word, word + 1);
        pass_event(open, &event);
        word += 1 + event.words.count;
    }
    PROF_STORE(open->sequence, PROF_LOAD(block->sequence) + 1);
}

size_t prof_open_calls_copy(const struct prof_open_calls *open, bool has_gaps, uint64_t *words)
{
    static const uint64_t unknown_call[PROF_TRACE_GAP_WORDS] = {[PROF_TRACE_GAP_OPENED] = 1};
    uint64_t *cursor = words;
    size_t depth = PROF_LOAD(open->depth);
    for (size_t i = PROF_LOAD(open->written); i < depth && i < PROF_OPEN_CALL_LIMIT; i++) {
        struct prof_ring_event entry = prof_open_calls_entry(open, i);
        if (!entry.id && !has_gaps)
            continue;
        if (!entry.id) {
            entry.kind = PROF_TRACE_GAP;
            entry.words = (struct prof_trace_words){unknown_call, PROF_TRACE_GAP_WORDS};
        }
        cursor = prof_ring_put_dated(cursor, &entry);
    }
    return (size_t)(cursor - words);
}
