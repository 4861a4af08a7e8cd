/* Arithmetic on amounts, which are signed because a difference of profiles may be negative. */
#ifndef PROF_BASE_NUMBER_H
#define PROF_BASE_NUMBER_H

#include <stdint.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static inline uint64_t magnitude(int64_t amount)
{
    return amount < 0 ? -(uint64_t)amount : (uint64_t)amount;
}

static inline double seconds_of(int64_t nanoseconds)
{
    return (double)nanoseconds / NANOSECONDS_PER_SECOND;
}

static inline double percent_of(int64_t part, int64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0.0;
}

#endif
