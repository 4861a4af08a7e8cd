#include "heap/byte_sampler.h"

/* SplitMix64. */
static uint64_t draw_below(struct prof_byte_sampler *sampler, uint64_t bound)
{
    uint64_t value = sampler->random += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return (value ^ value >> 31) % bound;
}

/* Returns its distance from the point before. */
static uint64_t draw_point(struct prof_byte_sampler *sampler)
{
    uint64_t offset = draw_below(sampler, sampler->interval);
    uint64_t distance = sampler->past_point + offset;
    sampler->past_point = sampler->interval - offset;
    return distance;
}

/* The countdown stays short enough to stop every block that stands for itself. */
static uint64_t count_down(struct prof_byte_sampler *sampler, uint64_t distance)
{
    uint64_t countdown = distance < sampler->interval ? distance : sampler->interval - 1;
    sampler->past_countdown = distance - countdown;
    return countdown;
}

uint64_t prof_bytes_start(struct prof_byte_sampler *sampler, uint64_t interval, uint64_t seed)
{
    *sampler = (struct prof_byte_sampler){.interval = interval, .random = seed};
    return count_down(sampler, draw_point(sampler));
}

uint32_t prof_bytes_sample(struct prof_byte_sampler *sampler, uint64_t *countdown, uint64_t size)
{
    if (size >= sampler->interval - 1)
        return 1;
    uint64_t length = size + 1, bytes = 0;
    uint64_t distance = *countdown + sampler->past_countdown;
    for (; distance < length; distance += draw_point(sampler))
        bytes += sampler->interval;
    *countdown = count_down(sampler, distance - length);
    /* Rounding at random keeps the mean. */
    return bytes ? (uint32_t)((bytes + draw_below(sampler, length)) / length) : 0;
}
