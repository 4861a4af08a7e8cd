/* A stack of calls whose entries are not in a ring: they have been overwritten, or are held back by
 * minduration. One writer changes it while others read. All of this may run in a probe. */
#ifndef PROF_TRACE_BUFFERS_OPEN_CALLS_H
#define PROF_TRACE_BUFFERS_OPEN_CALLS_H

#include "abi/module.h"
#include "trace/buffers/ring.h"

enum {
    PROF_OPEN_CALL_LIMIT = 1 << 14,
    PROF_OPEN_CALL_WORDS = 1 + PROF_EVENT_VALUE_LIMIT,
    /* The most that prof_open_calls_copy gives. */
    PROF_OPEN_CALLS_COPY_WORDS = PROF_OPEN_CALL_LIMIT * (2 + PROF_OPEN_CALL_WORDS),
};

struct prof_open_call {
    uint64_t ticks;
    uint32_t head; /* of its entry; 0 if that was never recorded */
};

/* Only the pages that the depth reaches take memory. */
struct prof_open_calls {
    _Atomic size_t depth;   /* may be past the limit */
    _Atomic size_t written; /* so many outer ones have had their entries put in the ring since */
    /* Of overwritten calls: the block at whose start they were open; 0 while they are changing. */
    _Atomic uint64_t sequence;
    uint64_t thread_id;
    struct prof_open_call calls[PROF_OPEN_CALL_LIMIT];
    uint64_t words[PROF_OPEN_CALL_LIMIT][PROF_OPEN_CALL_WORDS];
};

/* A thread that vanished has left its calls to the next that gets its rings. */
void prof_open_calls_claim(struct prof_open_calls *open, uint64_t thread_id);

void prof_open_calls_push(struct prof_open_calls *open, const struct prof_ring_event *entry);

/* The entry of a call within the limit. */
struct prof_ring_event prof_open_calls_entry(const struct prof_open_calls *open, size_t index);

/* Follows the events of a block that is about to be overwritten. */
void prof_open_calls_pass(struct prof_open_calls *open, const struct prof_trace_block *block);

/* Stores the unwritten calls as a ring would have their entries, and returns how many words.
 * `has_gaps` says that the exits of calls without entries may follow. */
size_t prof_open_calls_copy(const struct prof_open_calls *open, bool has_gaps, uint64_t *words);

#endif
