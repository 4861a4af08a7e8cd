/* A wrapping buffer that one writer at a time fills while others read it: a circle of blocks, each
 * of which starts with the time and the thread. It becomes a stream in a file. Rings and blocks are
 * never freed. All of this may run in a probe. */
#ifndef PROF_TRACE_BUFFERS_RING_H
#define PROF_TRACE_BUFFERS_RING_H

#include "abi/trace.h"
#include "trace/buffers/state.h"

enum { PROF_TRACE_BLOCK_SIZE_LIMIT = 64 << 10 };

struct prof_trace_block {
    uint64_t *_Atomic cursor; /* events before it are whole */
    uint64_t *limit;
    _Atomic uint64_t sequence; /* from 1 in its ring; 0 while it is being emptied */
    struct prof_trace_block *_Atomic next;
    struct prof_trace_block *_Atomic previous;
    uint64_t words[];
};

_Static_assert(offsetof(struct prof_trace_block, cursor) == PROF_TRACE_BLOCK_CURSOR, "offset");
_Static_assert(offsetof(struct prof_trace_block, limit) == PROF_TRACE_BLOCK_LIMIT, "offset");

/* How far a reader of a ring has come. */
struct prof_ring_position {
    uint64_t stream;
    uint64_t epoch; /* the time's high half, in place */
    uint64_t ticks; /* of the latest event */
    uint64_t thread[PROF_TRACE_THREAD_WORDS];
    uint64_t lost; /* events that did not reach the file, and are yet to be marked there */
    bool broken;   /* a gap is yet to be marked, even if nothing is known to be lost */
};

struct prof_ring {
    struct prof_trace_block *_Atomic current;
    _Atomic uint64_t lost; /* since its latest event */
    _Atomic size_t block_count;
    size_t block_size;
    uint32_t epoch;
    _Atomic int thread_id; /* of the latest event */
    uint32_t number;
    bool shared;
    bool keeps_outline; /* so it has `overwritten` once it has wrapped */
    struct prof_open_calls *_Atomic overwritten;
    struct prof_open_calls *_Atomic held; /* see events/long_calls.h */
    uint64_t gap;                         /* of the held calls; as in prof_trace_local */
    struct prof_ring *next;

    /* The writer thread's. Blocks from `unwritten` on are not reused while there is output. */
    _Alignas(PROF_CACHE_LINE_SIZE) _Atomic uint64_t unwritten;
    size_t words_written;
    struct prof_trace_block *last_read;
    struct prof_ring_position position;
};

struct prof_ring_settings {
    _Atomic uint64_t size;
    atomic_bool grows;
    atomic_bool streams[2]; /* threads' rings, and shared ones */
    void (*_Atomic wake_writer)(void);
};

extern struct prof_ring_settings prof_ring_settings __attribute__((visibility("hidden")));

/* Every ring that has been used. */
struct prof_ring *prof_rings(void);
void prof_rings_forget(void);

struct prof_ring_event {
    uint32_t id;
    enum prof_trace_event kind;
    uint64_t ticks;
    int thread_id;
    struct prof_trace_words words;
};

static inline uint32_t prof_ring_head(uint32_t id, enum prof_trace_event kind, size_t length)
{
    return id << PROF_HEAD_ID_SHIFT | (uint32_t)length << PROF_HEAD_LENGTH_SHIFT | kind;
}

static inline struct prof_ring_event prof_ring_event_of(uint32_t head, uint64_t ticks,
                                                        const uint64_t *words)
{
    return (struct prof_ring_event){
        .id = head >> PROF_HEAD_ID_SHIFT,
        .kind = (enum prof_trace_event)(head & PROF_TRACE_KIND_MASK),
        .ticks = ticks,
        .words = {words, head >> PROF_HEAD_LENGTH_SHIFT & PROF_TRACE_WORD_LIMIT}};
}

/* A gap, as in prof_trace_local, that has this end of a call too. */
static inline uint64_t prof_gap_widened(uint64_t gap, enum prof_trace_event kind)
{
    if (prof_trace_opens(kind))
        return gap + 1;
    return (uint32_t)gap ? gap - 1 : gap + (UINT64_C(1) << 32);
}

/* Stores the event as a ring would, after the high half of its time. Returns the end. */
uint64_t *prof_ring_put_dated(uint64_t *cursor, const struct prof_ring_event *event);

/* Makes room for the event, or counts it as lost. */
bool prof_ring_reserve(struct prof_ring *ring, const struct prof_ring_event *event);

/* After a reservation. `gap` is as in prof_trace_local. An event of kind THREAD is filled in. */
void prof_ring_append(struct prof_ring *ring, const struct prof_ring_event *event, uint64_t gap);

/* Copies a block's events from word `first` on to the words that end at `end`, and returns how many
 * that is, or -1 if the block no longer has that sequence. */
long prof_ring_copy(const struct prof_trace_block *block, uint64_t sequence, size_t first,
                    uint64_t *end);

#endif
