#include "base/hash.h"

#include "base/memory.h"

#include <string.h>

/* Address space randomisation makes this a secret. */
static uint64_t seed(void)
{
    static const char anchor;
    return (uintptr_t)&anchor * 0x9e3779b97f4a7c15U;
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0xff51afd7ed558ccdU;
    state = (state ^ state >> 32) * 0xc4ceb9fe1a85ec53U;
    return state ^ state >> 32;
}

uint32_t hash_pair(uint64_t first, uint64_t second)
{
    return (uint32_t)mix(mix(seed(), first), second);
}

uint32_t hash_bytes(const void *bytes, size_t size)
{
    const char *next = bytes;
    uint64_t state = mix(seed(), size);
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        state = mix(state, word);
    }
    word = 0;
    if (size)
        memcpy(&word, next, size);
    return (uint32_t)mix(state, word);
}

struct hash_search hash_search(const struct hash_index *index, uint32_t hash)
{
    return (struct hash_search){index, hash, hash};
}

uint32_t hash_next(struct hash_search *search)
{
    const struct hash_index *index = search->index;
    if (!index->capacity)
        return 0;
    for (;;) {
        struct hash_slot slot = index->slots[search->position++ & (index->capacity - 1)];
        if (!slot.item || slot.hash == search->hash)
            return slot.item;
    }
}

static void place(struct hash_index *index, struct hash_slot slot)
{
    size_t mask = index->capacity - 1;
    size_t position = slot.hash & mask;
    while (index->slots[position].item)
        position = (position + 1) & mask;
    index->slots[position] = slot;
}

static void grow(struct hash_index *index)
{
    struct hash_index old = *index;
    index->capacity = old.capacity ? 2 * old.capacity : 16;
    index->slots = allocate(index->capacity, sizeof *index->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].item)
            place(index, old.slots[i]);
    free(old.slots);
}

void hash_insert(struct hash_index *index, uint32_t hash, uint32_t item)
{
    if (3 * ++index->count > 2 * index->capacity)
        grow(index);
    place(index, (struct hash_slot){hash, item});
}

void hash_free(struct hash_index *index)
{
    free(index->slots);
    *index = (struct hash_index){0};
}
