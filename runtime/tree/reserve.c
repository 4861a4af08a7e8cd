#include "tree/reserve.h"

#include "arch/system.h"
#include "core/memory.h"

#include <sys/resource.h>

/* Under a limit on addresses, nearly all of them are left to the program. */
enum { SHARE_OF_LIMIT = 16, LEAST_COUNT = 512 };

static size_t affordable_size(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    PROF_SYSTEM(getrlimit, resource, &limit);
    return limit.rlim_cur / SHARE_OF_LIMIT;
}

void *prof_reserve(size_t *count, size_t element_size)
{
    size_t addresses = affordable_size(RLIMIT_AS), data = affordable_size(RLIMIT_DATA);
    for (; *count >= LEAST_COUNT; *count /= 2) {
        size_t size = *count * element_size;
        void *memory = size <= addresses && size <= data ? prof_map(size) : NULL;
        if (memory)
            return memory;
    }
    return NULL;
}
