#include "heap/sampled_blocks.h"

#include "base/memory.h"

enum { BUCKET_COUNT = 1 << PROF_SAMPLED_BUCKET_BITS };

_Atomic uint16_t prof_sampled_fill[BUCKET_COUNT];

static struct prof_sampled_block *_Atomic *buckets;

bool prof_sampled_blocks_start(void)
{
    if (!buckets)
        buckets = prof_map(BUCKET_COUNT * sizeof *buckets);
    return buckets;
}

struct prof_sampled_block *prof_sampled_block_find(uintptr_t key)
{
    if (!key || !prof_may_be_sampled(key))
        return NULL;
    struct prof_sampled_block *block = buckets[prof_sampled_bucket(key)];
    while (block && block->key != key)
        block = block->next;
    return block;
}

static struct prof_sampled_block *claim(struct prof_sampled_block *_Atomic *bucket, uintptr_t key)
{
    for (struct prof_sampled_block *block = *bucket; block; block = block->next)
        if (!block->key && atomic_compare_exchange_strong(&block->key, &(uintptr_t){0}, key))
            return block;
    struct prof_sampled_block *block = prof_allocate(sizeof *block);
    if (!block)
        return NULL;
    block->key = key;
    block->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &block->next, block))
        continue;
    return block;
}

struct prof_sampled_block *prof_sampled_block_add(uintptr_t key, uint32_t count)
{
    size_t bucket = prof_sampled_bucket(key);
    struct prof_sampled_block *block = claim(&buckets[bucket], key);
    if (block) {
        block->count = count;
        prof_sampled_fill[bucket]++;
    }
    return block;
}

void prof_sampled_block_remove(struct prof_sampled_block *block)
{
    prof_sampled_fill[prof_sampled_bucket(block->key)]--;
    block->key = 0;
}

void prof_sampled_blocks_clear(void)
{
    if (!buckets)
        return;
    prof_wipe((void *)buckets, BUCKET_COUNT * sizeof *buckets);
    prof_wipe((void *)prof_sampled_fill, sizeof prof_sampled_fill);
}
