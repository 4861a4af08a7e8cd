#include "base/map.h"

static struct map_entry *find(const struct map *map, uint64_t first, uint64_t second)
{
    struct hash_search search = hash_search(&map->index, hash_pair(first, second));
    for (uint32_t item; (item = hash_next(&search));) {
        struct map_entry *entry = &map->entries.items[item - 1];
        if (entry->first == first && entry->second == second)
            return entry;
    }
    return NULL;
}

uint32_t map_get(const struct map *map, uint64_t first, uint64_t second)
{
    const struct map_entry *entry = find(map, first, second);
    return entry ? entry->value : 0;
}

uint32_t *map_at(struct map *map, uint64_t first, uint64_t second)
{
    struct map_entry *entry = find(map, first, second);
    if (!entry) {
        entry = LIST_APPEND(&map->entries);
        *entry = (struct map_entry){first, second, 0};
        hash_insert(&map->index, hash_pair(first, second), (uint32_t)map->entries.count);
    }
    return &entry->value;
}

void map_free(struct map *map)
{
    free(map->entries.items);
    hash_free(&map->index);
    *map = (struct map){0};
}
