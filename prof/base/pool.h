/* Strings kept once each, so that equal strings from one pool have equal addresses. They live as
 * long as the pool. */
#ifndef PROF_BASE_POOL_H
#define PROF_BASE_POOL_H

#include "base/hash.h"
#include "base/memory.h"

/* Empty when zeroed. */
struct pool {
    LIST(char *) strings;
    struct hash_index index;
    LIST(char *) blocks; /* that hold the strings */
    char *next;          /* the unused part of the last block */
    size_t room;
};

/* A zero byte ends the string early. */
const char *pool_add_bytes(struct pool *pool, const void *bytes, size_t size);
const char *pool_add(struct pool *pool, const char *text);
/* As pool_add, and frees the text. */
const char *pool_take(struct pool *pool, char *text);
void pool_free(struct pool *pool);

#endif
