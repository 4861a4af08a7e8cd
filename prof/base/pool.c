#include "base/pool.h"

#include <string.h>

enum { BLOCK_SIZE = 1 << 16 };

static char *make_room(struct pool *pool, size_t size)
{
    if (size > pool->room) {
        pool->room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        pool->next = *LIST_APPEND(&pool->blocks) = reallocate(NULL, pool->room, 1);
    }
    pool->room -= size;
    pool->next += size;
    return pool->next - size;
}

const char *pool_add_bytes(struct pool *pool, const void *bytes, size_t size)
{
    const char *text = size ? bytes : "";
    size = strnlen(text, size);
    uint32_t hash = hash_bytes(text, size);
    struct hash_search search = hash_search(&pool->index, hash);
    for (uint32_t item; (item = hash_next(&search));) {
        const char *known = pool->strings.items[item - 1];
        if (strncmp(known, text, size) == 0 && !known[size])
            return known;
    }
    char *copy = make_room(pool, size + 1);
    memcpy(copy, text, size);
    copy[size] = '\0';
    *LIST_APPEND(&pool->strings) = copy;
    hash_insert(&pool->index, hash, (uint32_t)pool->strings.count);
    return copy;
}

const char *pool_add(struct pool *pool, const char *text)
{
    return pool_add_bytes(pool, text, strlen(text));
}

const char *pool_take(struct pool *pool, char *text)
{
    const char *kept = pool_add(pool, text);
    free(text);
    return kept;
}

void pool_free(struct pool *pool)
{
    for (size_t i = 0; i < pool->blocks.count; i++)
        free(pool->blocks.items[i]);
    free(pool->blocks.items);
    free(pool->strings.items);
    hash_free(&pool->index);
    *pool = (struct pool){0};
}
