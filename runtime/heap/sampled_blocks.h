/* The sampled blocks that are live, by key. Unlike heap/blocks.h, it takes memory for them alone.
 *
 * Entries are never unlinked, only reused, so threads need no lock. */
#ifndef PROF_HEAP_SAMPLED_BLOCKS_H
#define PROF_HEAP_SAMPLED_BLOCKS_H

#include "heap/account.h"

enum { PROF_SAMPLED_BUCKET_BITS = 15, PROF_SAMPLED_PART_BITS = 8 };

struct prof_sampled_block {
    _Atomic uintptr_t key; /* 0 if the entry is free */
    struct prof_sampled_block *next;
    struct prof_live_block entry;
    uint32_t count; /* of the blocks that it stands for */
};

/* How many keys each bucket has. Every free reads this, so it is kept apart and small. */
extern _Atomic uint16_t prof_sampled_fill[] __attribute__((visibility("hidden")));

/* Neighbours have their buckets in one cache line, since they tend to be freed together. */
static inline size_t prof_sampled_bucket(uintptr_t key)
{
    uintptr_t part = key >> PROF_SAMPLED_PART_BITS;
    return (part ^ part >> PROF_SAMPLED_BUCKET_BITS) % (1 << PROF_SAMPLED_BUCKET_BITS);
}

static inline bool prof_may_be_sampled(uintptr_t key)
{
    return atomic_load_explicit(&prof_sampled_fill[prof_sampled_bucket(key)], memory_order_relaxed);
}

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_sampled_blocks_start(void);

/* These return null if there is none, or no memory for one. */
struct prof_sampled_block *prof_sampled_block_find(uintptr_t key);
struct prof_sampled_block *prof_sampled_block_add(uintptr_t key, uint32_t count);

void prof_sampled_block_remove(struct prof_sampled_block *block);

/* Only while no other thread runs. */
void prof_sampled_blocks_clear(void);

#endif
