/* A bounded array that grows by segments, so that elements never move. Addresses set aside in
 * advance would count against a program that later limits or locks its memory. All of this may run
 * in a probe. */
#ifndef PROF_TREE_POOL_H
#define PROF_TREE_POOL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { PROF_SEGMENT_LENGTH = 1 << 10, PROF_SEGMENT_LIMIT = 1 << 11 };

struct prof_pool {
    size_t segment_size;     /* in bytes; the others count elements */
    _Atomic size_t limit;    /* falls to the capacity once memory is short */
    _Atomic size_t capacity; /* 0 until it is started */
    _Atomic size_t claimed;  /* may pass the capacity */
    void *_Atomic memory[PROF_SEGMENT_LIMIT];
};

/* Returns false if there is no memory for the first segment. A second call does nothing more. */
bool prof_pool_start(struct prof_pool *pool, size_t segment_size, size_t limit);

/* Takes an element of zeros, unless that would leave fewer than `reserve`. */
bool prof_pool_claim(struct prof_pool *pool, size_t reserve, size_t *index);

/* Elements below this may be read. Some may never have been taken. */
static inline size_t prof_pool_size(const struct prof_pool *pool)
{
    size_t claimed = pool->claimed, capacity = pool->capacity;
    return claimed < capacity ? claimed : capacity;
}

/* The segment that holds an element. */
static inline void *prof_pool_segment(const struct prof_pool *pool, size_t index)
{
    return pool->memory[index / PROF_SEGMENT_LENGTH];
}

#endif
