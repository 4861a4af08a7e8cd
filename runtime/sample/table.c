#include "sample/table.h"

#include "base/memory.h"

#include <stddef.h>

enum { FIRST_BUCKET_COUNT = 32, GROWTH = 4, ENTRY_LIMIT = 4 << 20 };

static atomic_size_t entry_count; /* in all tables */

static struct prof_sample **find_bucket(const struct prof_sample_table *table,
                                        const struct prof_sample_key *key)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = (key->address + ((uint64_t)key->thread << 48)) * multiplier;
    hash = (hash + key->node + key->module) * multiplier;
    hash = (hash + key->region) * multiplier;
    return &table->buckets[(hash >> 32) & (table->bucket_count - 1)];
}

static bool equal(const struct prof_sample_key *left, const struct prof_sample_key *right)
{
    return left->address == right->address && left->node == right->node &&
           left->region == right->region && left->thread == right->thread &&
           left->module == right->module;
}

static void link_into_bucket(struct prof_sample_table *table, struct prof_sample *sample)
{
    struct prof_sample **bucket = find_bucket(table, &sample->key);
    sample->next_in_bucket = *bucket;
    *bucket = sample;
}

/* Without memory the chains merely get longer. */
static void grow(struct prof_sample_table *table)
{
    uint32_t count = table->bucket_count ? table->bucket_count * GROWTH : FIRST_BUCKET_COUNT;
    struct prof_sample **buckets = prof_allocate(count * sizeof(void *));
    if (!buckets)
        return;
    if (table->buckets)
        prof_wipe(table->buckets, table->bucket_count * sizeof(void *));
    table->buckets = buckets;
    table->bucket_count = count;
    for (struct prof_sample *sample = table->newest; sample; sample = sample->older)
        link_into_bucket(table, sample);
}

static struct prof_sample *find_or_create(struct prof_sample_table *table,
                                          const struct prof_sample_key *key)
{
    if (table->size >= table->bucket_count)
        grow(table);
    if (!table->buckets)
        return NULL;
    struct prof_sample *sample = *find_bucket(table, key);
    while (sample && !equal(&sample->key, key))
        sample = sample->next_in_bucket;
    if (sample || entry_count >= ENTRY_LIMIT)
        return sample;
    sample = prof_allocate(sizeof *sample);
    if (!sample)
        return NULL;
    entry_count++;
    table->size++;
    sample->key = *key;
    sample->older = table->newest;
    link_into_bucket(table, sample);
    table->newest = sample;
    return sample;
}

bool prof_sample_table_add(struct prof_sample_table *table, const struct prof_sample_key *key,
                           uint64_t count, uint64_t time)
{
    struct prof_sample *sample = find_or_create(table, key);
    if (!sample)
        return false;
    sample->time += time;
    sample->count += count;
    return true;
}

void prof_sample_table_clear(struct prof_sample_table *table)
{
    for (struct prof_sample *sample = table->newest; sample; sample = sample->older) {
        sample->count = 0;
        sample->time = 0;
    }
}
