/* A map from pairs of numbers to numbers. */
#ifndef PROF_BASE_MAP_H
#define PROF_BASE_MAP_H

#include "base/hash.h"
#include "base/memory.h"

struct map_entry {
    uint64_t first;
    uint64_t second;
    uint32_t value;
};

/* Empty when zeroed. */
struct map {
    LIST(struct map_entry) entries;
    struct hash_index index;
};

/* 0 if the key is absent. */
uint32_t map_get(const struct map *map, uint64_t first, uint64_t second);

/* The key's value, which starts as 0. It moves at the next call. */
uint32_t *map_at(struct map *map, uint64_t first, uint64_t second);

void map_free(struct map *map);

#endif
