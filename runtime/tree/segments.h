/* A bounded array that grows by segments, so that elements never move. Addresses set aside in
 * advance would count against a program that later limits or locks its memory. All of this may run
 * in a probe. */
#ifndef PROF_TREE_SEGMENTS_H
#define PROF_TREE_SEGMENTS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { PROF_SEGMENT_LENGTH = 1 << 10, PROF_SEGMENT_LIMIT = 1 << 11 };

struct prof_segments {
    size_t segment_size;     /* in bytes; the others count elements */
    _Atomic size_t limit;    /* falls to the capacity once memory is short */
    _Atomic size_t capacity; /* 0 until it is started */
    _Atomic size_t claimed;  /* may pass the capacity */
    void *_Atomic memory[PROF_SEGMENT_LIMIT];
};

/* Returns false if there is no memory for the first segment. */
bool prof_segments_start(struct prof_segments *array, size_t segment_size, size_t limit);

/* Takes an element of zeros, unless that would leave fewer than `reserve`. */
bool prof_segments_claim(struct prof_segments *array, size_t reserve, size_t *index);

/* Elements below this may be read. Some may never have been taken. */
static inline size_t prof_segments_size(const struct prof_segments *array)
{
    size_t claimed = array->claimed, capacity = array->capacity;
    return claimed < capacity ? claimed : capacity;
}

/* The segment that holds an element. */
static inline void *prof_segment_of(const struct prof_segments *array, size_t index)
{
    return array->memory[index / PROF_SEGMENT_LENGTH];
}

#endif
