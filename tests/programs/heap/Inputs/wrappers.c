#include "wrappers.h"

#include <stdlib.h>

__attribute__((noinline)) static void *inner(size_t size)
{
    return malloc(size);
}

void *far(size_t size)
{
    void *block = inner(size);
    if (!block)
        abort();
    return block;
}

void *with_header(size_t size)
{
    void *block = malloc(size + 16);
    *(size_t *)block = size;
    return (char *)block + 16;
}
