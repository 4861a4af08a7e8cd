#include "heap/blocks.h"

#include "base/memory.h"
#include "probe/probe.h"

#include <stdatomic.h>

enum {
    ADDRESS_BITS = 47,
    ALIGNMENT_BITS = 4,
    LEAF_BITS = 17,
    BRANCH_BITS = 16,
    TRUNK_BITS = ADDRESS_BITS - LEAF_BITS - BRANCH_BITS,
};

typedef void *_Atomic slot;

static slot trunk[1 << TRUNK_BITS];

/* The low bits go to the top: allocators that align less use further parts of the array. */
static uint64_t index_of(uintptr_t address)
{
    uint64_t misalignment = address % (1 << ALIGNMENT_BITS);
    return misalignment << (ADDRESS_BITS - ALIGNMENT_BITS) | address >> ALIGNMENT_BITS;
}

static slot *trunk_slot(uint64_t index)
{
    return &trunk[index >> (LEAF_BITS + BRANCH_BITS)];
}

static slot *branch_slot(slot *branch, uint64_t index)
{
    return &branch[(index >> LEAF_BITS) % (1 << BRANCH_BITS)];
}

struct prof_live_block *prof_block_find(uintptr_t address)
{
    if (address >> ADDRESS_BITS)
        return NULL;
    uint64_t index = index_of(address);
    slot *branch = *trunk_slot(index);
    struct prof_live_block *leaf = branch ? *branch_slot(branch, index) : NULL;
    return leaf ? &leaf[index % (1 << LEAF_BITS)] : NULL;
}

static void *fill_slot(slot *empty, size_t size)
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

static void add_leaf(void *address)
{
    uint64_t index = index_of((uintptr_t)address);
    slot *branch = fill_slot(trunk_slot(index), sizeof(slot) << BRANCH_BITS);
    if (branch)
        fill_slot(branch_slot(branch, index), sizeof(struct prof_live_block) << LEAF_BITS);
}

struct prof_live_block *prof_block_make(uintptr_t address)
{
    struct prof_live_block *block = prof_block_find(address);
    if (block || address >> ADDRESS_BITS)
        return block;
    prof_probe_call_out(add_leaf, (void *)address);
    return prof_block_find(address);
}

void prof_blocks_clear(void)
{
    for (size_t outer = 0; outer < 1 << TRUNK_BITS; outer++) {
        slot *branch = trunk[outer];
        if (!branch)
            continue;
        trunk[outer] = NULL;
        for (size_t inner = 0; inner < 1 << BRANCH_BITS; inner++)
            if (branch[inner])
                prof_unmap(branch[inner], sizeof(struct prof_live_block) << LEAF_BITS);
        prof_unmap(branch, sizeof(slot) << BRANCH_BITS);
    }
}
