#include "tree/pool.h"

#include "arch/call_out.h"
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
    struct prof_pool *pool = context;
    size_t capacity = pool->capacity;
    if (capacity >= pool->limit)
        return;
    size_t count = capacity / PROF_SEGMENT_LENGTH, size = (count + 1) * pool->segment_size;
    bool allowed = !count || (is_affordable(size, RLIMIT_AS) && is_affordable(size, RLIMIT_DATA));
    void *memory = allowed ? prof_map(pool->segment_size) : NULL;
    if (!memory) {
        pool->limit = capacity;
        return;
    }
    if (!atomic_compare_exchange_strong(&pool->memory[count], &(void *){NULL}, memory))
        prof_unmap(memory, pool->segment_size);
    atomic_compare_exchange_strong(&pool->capacity, &capacity, capacity + PROF_SEGMENT_LENGTH);
}

bool prof_pool_start(struct prof_pool *pool, size_t segment_size, size_t limit)
{
    if (pool->capacity)
        return true;
    pool->segment_size = segment_size;
    pool->limit = limit;
    add_segment(pool);
    return pool->capacity;
}

static bool reach(struct prof_pool *pool, size_t count)
{
    while (pool->capacity < count && pool->capacity < pool->limit)
        prof_call_out(add_segment, pool);
    return pool->capacity >= count;
}

bool prof_pool_claim(struct prof_pool *pool, size_t reserve, size_t *index)
{
    if (!reach(pool, pool->claimed + reserve + 1))
        return false;
    *index = pool->claimed++;
    return reach(pool, *index + 1);
}
