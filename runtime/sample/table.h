/* Samples, summed by place. One writer at a time may add while any thread reads: entries never
 * move. All of this is async-signal-safe. */
#ifndef PROF_SAMPLE_TABLE_H
#define PROF_SAMPLE_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct prof_sample_key {
    uintptr_t address;
    uintptr_t node;
    uintptr_t region;
    uint32_t thread;
    uint32_t module;
};

struct prof_sample {
    struct prof_sample_key key;
    _Atomic uint64_t count;
    _Atomic uint64_t time;
    struct prof_sample *older;
    struct prof_sample *next_in_bucket;
};

/* All zero is an empty table. */
struct prof_sample_table {
    struct prof_sample **buckets;
    uint32_t bucket_count;
    uint32_t size;
    struct prof_sample *_Atomic newest;
};

/* Returns false if there is no room. */
bool prof_sample_table_add(struct prof_sample_table *table, const struct prof_sample_key *key,
                           uint64_t count, uint64_t time);

/* Sets every sum to zero. Any thread may call it. */
void prof_sample_table_clear(struct prof_sample_table *table);

#endif
