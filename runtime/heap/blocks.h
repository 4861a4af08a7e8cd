/* The live blocks, by key, when all are recorded.
 *
 * It is a sparse array with a word for each 16 bytes of the heap. A block's word belongs to whoever
 * holds the block, so threads need no lock and nothing is ever rehashed. */
#ifndef PROF_HEAP_BLOCKS_H
#define PROF_HEAP_BLOCKS_H

#include "heap/account.h"

enum {
    PROF_BLOCK_ALIGNMENT_BITS = 4,
    PROF_BLOCK_LEAF_BITS = 17,
    PROF_BLOCK_BRANCH_BITS = 16,
};

typedef void *_Atomic prof_block_slot;

extern prof_block_slot prof_block_trunk[] __attribute__((visibility("hidden")));

/* The low bits go to the top: allocators that align less use further parts of the array. */
static inline uint64_t prof_block_index(uintptr_t key)
{
    uint64_t misalignment = key % (1 << PROF_BLOCK_ALIGNMENT_BITS);
    return misalignment << (PROF_KEY_BITS - PROF_BLOCK_ALIGNMENT_BITS) |
           key >> PROF_BLOCK_ALIGNMENT_BITS;
}

static inline prof_block_slot *prof_block_trunk_slot(uint64_t index)
{
    return &prof_block_trunk[index >> (PROF_BLOCK_LEAF_BITS + PROF_BLOCK_BRANCH_BITS)];
}

static inline prof_block_slot *prof_block_branch_slot(prof_block_slot *branch, uint64_t index)
{
    return &branch[(index >> PROF_BLOCK_LEAF_BITS) % (1 << PROF_BLOCK_BRANCH_BITS)];
}

/* Returns null if no block near the key was ever recorded. */
static inline struct prof_live_block *prof_block_find(uintptr_t key)
{
    if (key >> PROF_KEY_BITS)
        return NULL;
    uint64_t index = prof_block_index(key);
    prof_block_slot *branch = *prof_block_trunk_slot(index);
    struct prof_live_block *leaf = branch ? *prof_block_branch_slot(branch, index) : NULL;
    return leaf ? &leaf[index % (1 << PROF_BLOCK_LEAF_BITS)] : NULL;
}

/* Returns null if there is no memory, or the key has too many bits. */
struct prof_live_block *prof_block_make(uintptr_t key);

/* Only while no other thread runs. */
void prof_blocks_clear(void);

#endif
