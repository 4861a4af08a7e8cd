#include "sample/table.h"

#include "base/memory.h"
#include "base/message.h"
#include "stacks/frames.h"

enum { FIRST_BUCKET_COUNT = 32, GROWTH = 4, ENTRY_LIMIT = 4 << 20 };

static atomic_size_t entry_count; /* in all tables */

static struct prof_sample **find_bucket(const struct prof_sample_table *table,
                                        struct prof_sample_key key)
{
    uint64_t hash = ((uint64_t)key.subject << 24 ^ key.frame) * 0x9e3779b97f4a7c15;
    return &table->buckets[(hash >> 32) & (table->bucket_count - 1)];
}

static void link_into_bucket(struct prof_sample_table *table, struct prof_sample *sample)
{
    struct prof_sample **bucket = find_bucket(table, sample->key);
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
                                          struct prof_sample_key key)
{
    if (table->size >= table->bucket_count)
        grow(table);
    if (!table->buckets)
        return NULL;
    struct prof_sample *sample = *find_bucket(table, key);
    while (sample && (sample->key.frame != key.frame || sample->key.subject != key.subject))
        sample = sample->next_in_bucket;
    if (sample || (key.frame && entry_count >= ENTRY_LIMIT))
        return sample;
    sample = prof_allocate(sizeof *sample);
    if (!sample)
        return NULL;
    entry_count++;
    table->size++;
    sample->key = key;
    sample->older = table->newest;
    link_into_bucket(table, sample);
    table->newest = sample;
    return sample;
}

void prof_sample_table_add(struct prof_sample_table *table, struct prof_sample_key key,
                           uint64_t first_part, uint64_t second_part)
{
    struct prof_sample *sample = find_or_create(table, key);
    if (!sample) {
        prof_note_loss(PROF_LOSS_SAMPLES, 1, "there was no memory left for them");
        sample = find_or_create(table, (struct prof_sample_key){0});
    }
    if (!sample)
        return;
    sample->count++;
    sample->pending[0] += first_part;
    sample->pending[1] += second_part;
}

void prof_sample_table_settle(struct prof_sample_table *table, double first_factor,
                              double second_factor)
{
    const double factors[PROF_TIME_PARTS] = {first_factor, second_factor};
    for (struct prof_sample *sample = table->newest; sample; sample = sample->older) {
        for (size_t part = 0; part < PROF_TIME_PARTS; part++)
            if (sample->pending[part])
                sample->settled[part] +=
                    (uint64_t)((double)atomic_exchange(&sample->pending[part], 0) * factors[part]);
        if (prof_sample_is_settled(sample))
            prof_frame_keep(sample->key.frame);
    }
}

void prof_sample_table_clear(struct prof_sample_table *table)
{
    for (struct prof_sample *sample = table->newest; sample; sample = sample->older) {
        sample->count = 0;
        for (size_t part = 0; part < PROF_TIME_PARTS; part++)
            sample->pending[part] = sample->settled[part] = 0;
    }
}
