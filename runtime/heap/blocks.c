#include "heap/blocks.h"

#include "base/memory.h"

enum {
    TRUNK_LENGTH = 1 << (PROF_KEY_BITS - PROF_BLOCK_LEAF_BITS - PROF_BLOCK_BRANCH_BITS),
    BRANCH_LENGTH = 1 << PROF_BLOCK_BRANCH_BITS,
    BRANCH_SIZE = BRANCH_LENGTH * sizeof(prof_block_slot),
    LEAF_SIZE = sizeof(struct prof_live_block) << PROF_BLOCK_LEAF_BITS,
};

prof_block_slot prof_block_trunk[TRUNK_LENGTH];

static void *fill_slot(prof_block_slot *empty, size_t size)
{
    void *present = *empty;
    if (present)
        return present;
    void *memory = prof_map(size);
    if (!memory || atomic_compare_exchange_strong(empty, &present, memory))
        return memory;
    prof_unmap(memory, size);
    return present;
}

struct prof_live_block *prof_block_make(uintptr_t key)
{
    if (key >> PROF_KEY_BITS)
        return NULL;
    uint64_t index = prof_block_index(key);
    prof_block_slot *branch = fill_slot(prof_block_trunk_slot(index), BRANCH_SIZE);
    if (branch)
        fill_slot(prof_block_branch_slot(branch, index), LEAF_SIZE);
    return prof_block_find(key);
}

void prof_blocks_clear(void)
{
    for (size_t outer = 0; outer < TRUNK_LENGTH; outer++) {
        prof_block_slot *branch = prof_block_trunk[outer];
        if (!branch)
            continue;
        prof_block_trunk[outer] = NULL;
        for (size_t inner = 0; inner < BRANCH_LENGTH; inner++)
            prof_unmap(branch[inner], LEAF_SIZE);
        prof_unmap(branch, BRANCH_SIZE);
    }
}
