/* Chooses blocks with a chance in proportion to their size.
 *
 * A thread's requests are laid end to end, each with one byte more than it asks for, so that empty
 * ones count too. That line is cut into stretches of one interval, and each stretch has one point
 * at random. A block stands for an interval of bytes for each point that it covers, which is
 * unbiased, and varies less than with Poisson's points. A block as long as a stretch stands for
 * itself. */
#ifndef PROF_HEAP_BYTE_SAMPLER_H
#define PROF_HEAP_BYTE_SAMPLER_H

#include <stdint.h>

struct prof_byte_sampler {
    uint64_t interval;
    uint64_t random;
    uint64_t past_countdown; /* up to the next point */
    uint64_t past_point;     /* up to the end of its stretch */
};

/* Returns the countdown. A request that is smaller than that needs no more than prof_bytes_skip. */
uint64_t prof_bytes_start(struct prof_byte_sampler *sampler, uint64_t interval, uint64_t seed);

static inline void prof_bytes_skip(uint64_t *countdown, uint64_t size)
{
    *countdown -= size + 1;
}

/* For any request: how many blocks of its size it stands for. Mostly none. */
uint32_t prof_bytes_sample(struct prof_byte_sampler *sampler, uint64_t *countdown, uint64_t size);

#endif
