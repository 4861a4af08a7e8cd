/* Time, summed by stack. One writer at a time may add while any thread reads: entries never move.
 * All of this is async-signal-safe.
 *
 * Samples only estimate time, so what they add is pending until it is settled: scaled to the exact
 * total of its period. Settled time never changes, so two snapshots differ by just their interval.
 */
#ifndef PROF_SAMPLE_TABLE_H
#define PROF_SAMPLE_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* What the two parts of an entry's time are is up to the table's owner. */
enum { PROF_TIME_PARTS = 2 };

struct prof_sample_key {
    uint32_t frame;
    uint32_t subject; /* such as a lock, or 0 */
};

struct prof_sample {
    struct prof_sample_key key;
    _Atomic uint64_t count;
    _Atomic uint64_t pending[PROF_TIME_PARTS];
    uint64_t settled[PROF_TIME_PARTS];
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

/* Without room for a new entry, the time goes to frame 0, or is noted as a loss. */
void prof_sample_table_add(struct prof_sample_table *table, struct prof_sample_key key,
                           uint64_t first_part, uint64_t second_part);

/* These need the lock. The first also keeps the frames for the profile. */
void prof_sample_table_settle(struct prof_sample_table *table, double first_factor,
                              double second_factor);
void prof_sample_table_clear(struct prof_sample_table *table);

/* Whether the entry belongs in the profile for which its table was just settled. */
static inline bool prof_sample_is_settled(const struct prof_sample *sample)
{
    return sample->settled[0] || sample->settled[1];
}

#endif
