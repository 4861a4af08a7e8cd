/* An index from hashes to item numbers. The items, and so the keys, stay with the caller:
 *
 *     struct hash_search search = hash_search(&index, hash);
 *     for (uint32_t item; (item = hash_next(&search));)
 *         if (matches(item))
 *             return item;
 *     hash_insert(&index, hash, new_item);
 *
 * Hashes differ from run to run, so that no file can be made to collide. */
#ifndef PROF_BASE_HASH_H
#define PROF_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

struct hash_slot {
    uint32_t hash;
    uint32_t item; /* never 0 */
};

/* Empty when zeroed. */
struct hash_index {
    struct hash_slot *slots;
    size_t capacity;
    size_t count;
};

struct hash_search {
    const struct hash_index *index;
    uint32_t hash;
    size_t position;
};

uint32_t hash_pair(uint64_t first, uint64_t second);
uint32_t hash_bytes(const void *bytes, size_t size);

struct hash_search hash_search(const struct hash_index *index, uint32_t hash);
/* The next item with the hash, or 0. Inserting ends a search. */
uint32_t hash_next(struct hash_search *search);
void hash_insert(struct hash_index *index, uint32_t hash, uint32_t item);
void hash_free(struct hash_index *index);

#endif
