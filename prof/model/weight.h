/* What rows, nodes and lines weigh. */
#ifndef PROF_MODEL_WEIGHT_H
#define PROF_MODEL_WEIGHT_H

#include <stdbool.h>
#include <stdint.h>

struct weight {
    int64_t amount;  /* nanoseconds, unless a tree says otherwise */
    int64_t count;   /* only with units of bytes */
    int64_t time;    /* likewise */
    int64_t kernel;  /* the part of the time that a processor spent in the kernel */
    int64_t waiting; /* the part that was spent on no processor */
    int64_t idle;    /* the part of the time that is of idle threads; see analysis/idle.h */
    int64_t base;    /* in a difference of times: the amount that the base had */
};

/* Elapsed time is the sum of the other two. */
enum time_part { PART_ALL, PART_CPU, PART_WAITING };

struct heap_use {
    int64_t allocations;
    int64_t bytes;
    int64_t live_allocations;
    int64_t live_bytes;
    int64_t peak_allocations; /* live when the heap was largest */
    int64_t peak_bytes;
    int64_t temporary_allocations; /* freed before their thread allocated another */
    int64_t temporary_bytes;
};

/* What text orders by. */
static inline int64_t weight_rank(struct weight weight)
{
    return weight.amount - weight.idle;
}

void weight_add(struct weight *sum, struct weight part);
void weight_subtract(struct weight *sum, struct weight part);

/* One part of a weight of time. */
struct weight weight_part(struct weight weight, enum time_part part);

void heap_use_add(struct heap_use *sum, struct heap_use part);
struct heap_use heap_use_negated(struct heap_use use);

static inline bool heap_use_is_empty(struct heap_use use)
{
    return !use.allocations && !use.bytes && !use.live_allocations && !use.live_bytes &&
           !use.peak_allocations && !use.peak_bytes && !use.temporary_allocations &&
           !use.temporary_bytes;
}

#endif
