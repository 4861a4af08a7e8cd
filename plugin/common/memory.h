/* Allocation that ends the compiler, with a message, rather than fail. */
#ifndef PROF_PLUGIN_MEMORY_H
#define PROF_PLUGIN_MEMORY_H

#include <stddef.h>

/* Returns its argument, which must be the result of an allocation. */
void *prof_require(void *block);

/* Zeroed. */
void *prof_allocate(size_t count, size_t size);

/* Returns the array, with room for one more than its `count` elements. It must have been null, and
 * have grown only by this function, one element at a time. */
void *prof_grow(void *array, size_t count, size_t size);

#define PROF_APPEND(array, count, ...)                                                             \
    ((array) = prof_grow(array, count, sizeof *(array)), (array)[(count)++] = (__VA_ARGS__))

#endif
