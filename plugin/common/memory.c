#include "common/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *prof_require(void *block)
{
    if (block)
        return block;
    fputs("profpass: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *prof_allocate(size_t count, size_t size)
{
    return prof_require(calloc(count ? count : 1, size));
}

void *prof_grow(void *array, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? prof_require(reallocarray(array, count ? 2 * count : 1, size)) : array;
}
