/* Binary search. */
#ifndef PROF_BASE_SEARCH_H
#define PROF_BASE_SEARCH_H

#include <stddef.h>
#include <stdint.h>

/* How many items have a key of at most `key`. An item's key is its first member, a uint64_t, and
 * the items are sorted by it. */
static inline size_t count_up_to(const void *items, size_t count, size_t size, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#endif
