/* An allocator whose names begin with PREFIX. */
#include <stddef.h>

#define JOIN(prefix, name) prefix##name
#define EXPAND_AND_JOIN(prefix, name) JOIN(prefix, name)
#define OWN(name) EXPAND_AND_JOIN(PREFIX, name)

void *OWN(malloc)(size_t size);
void *OWN(calloc)(size_t count, size_t size);
void *OWN(realloc)(void *block, size_t size);
int OWN(posix_memalign)(void **block, size_t alignment, size_t size);
void *OWN(mallocx)(size_t size, int flags);
void OWN(free)(void *block);
void OWN(sdallocx)(void *block, size_t size, int flags);
