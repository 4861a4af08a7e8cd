/* Its functions call each other. With ON_MALLOC it is a layer over libc's, which adds a header. */
#include "prefixed.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER = 16, LIMIT = 1 << 16 };

void *OWN(malloc)(size_t size)
{
    if (size > LIMIT)
        return NULL;
#ifdef ON_MALLOC
    char *start = malloc(HEADER + size);
#else
    static _Alignas(HEADER) char arena[LIMIT];
    static size_t used;
    char *start = arena + used;
    used += HEADER + (size + HEADER - 1) / HEADER * HEADER;
#endif
    memcpy(start, &size, sizeof size);
    return start + HEADER;
}

void OWN(free)(void *block)
{
#ifdef ON_MALLOC
    free((char *)block - HEADER);
#endif
}

void *OWN(calloc)(size_t count, size_t size)
{
    return memset(OWN(malloc)(count * size), 0, count * size);
}

void *OWN(realloc)(void *block, size_t size)
{
    char *larger = OWN(malloc)(size);
    if (!larger)
        return NULL;
    memcpy(larger, block, ((size_t *)block)[-2]);
    OWN(free)(block);
    return larger;
}

int OWN(posix_memalign)(void **block, size_t alignment, size_t size)
{
    if (alignment != HEADER)
        return 1;
    *block = OWN(malloc)(size);
    return 0;
}

void *OWN(mallocx)(size_t size, int flags)
{
    return OWN(malloc)(size);
}

void OWN(sdallocx)(void *block, size_t size, int flags)
{
    OWN(free)(block);
}
