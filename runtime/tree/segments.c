#include "tree/segments.h"

#include "arch/system.h"
#include "base/memory.h"
#include "probe/probe.h"

#include <sys/resource.h>

/* Under a limit on addresses, nearly all of them are left to the program. */
enum { SHARE_OF_LIMIT = 16 };

static bool is_affordable(size_t size, int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    PROF_SYSTEM(getrlimit, resource, &limit);
    return size <= limit.rlim_cur / SHARE_OF_LIMIT;
}

/* Another thread, or a signal handler, may be doing the same. */
static void add_segment(void *context)
{
    struct prof_segments *array = context;
    size_t capacity = array->capacity;
    if (capacity >= array->limit)
        return;
    size_t count = capacity / PROF_SEGMENT_LENGTH, size = (count + 1) * array->segment_size;
    bool allowed = !count || (is_affordable(size, RLIMIT_AS) && is_affordable(size, RLIMIT_DATA));
    void *memory = allowed ? prof_map(array->segment_size) : NULL;
    if (!memory) {
        array->limit = capacity;
        return;
    }
    if (!atomic_compare_exchange_strong(&array->memory[count], &(void *){NULL}, memory))
        prof_unmap(memory, array->segment_size);
    atomic_compare_exchange_strong(&array->capacity, &capacity, capacity + PROF_SEGMENT_LENGTH);
}

bool prof_segments_start(struct prof_segments *array, size_t segment_size, size_t limit)
{
    array->segment_size = segment_size;
    array->limit = limit;
    add_segment(array);
    return array->capacity;
}

static bool reach(struct prof_segments *array, size_t count)
{
    while (array->capacity < count && array->capacity < array->limit)
        prof_probe_call_out(add_segment, array);
    return array->capacity >= count;
}

bool prof_segments_claim(struct prof_segments *array, size_t reserve, size_t *index)
{
    if (!reach(array, array->claimed + reserve + 1))
        return false;
    *index = array->claimed++;
    return reach(array, *index + 1);
}
