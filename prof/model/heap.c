#include "model/heap.h"

#include "model/profile.h"

/* An allocator adds to each block, and keeps memory that it cannot reuse. Stacks and variables are
 * private memory too. */
enum { BLOCK_OVERHEAD = 24, WASTE_FACTOR = 2, OTHER_MEMORY = 16 << 20 };

struct process_heap profile_heap(const struct profile *profile)
{
    struct process_heap sum = {0};
    for (size_t i = 0; i < profile->processes.count; i++) {
        const struct process_heap *heap = &profile->processes.items[i].heap;
        if (heap->sample_interval > sum.sample_interval)
            sum.sample_interval = heap->sample_interval;
        sum.growth += heap->growth;
        sum.peak_bytes += heap->peak_bytes;
        sum.peak_allocations += heap->peak_allocations;
        sum.kept_bytes += heap->kept_bytes;
        sum.kept_allocations += heap->kept_allocations;
    }
    return sum;
}

bool profile_has_peak(const struct profile *profile)
{
    for (size_t i = 0; i < profile->processes.count; i++) {
        uint64_t recording = profile->processes.items[i].recording;
        if (recording & PROF_RECORDED_ALLOCATIONS && !(recording & PROF_RECORDED_PEAK))
            return false;
    }
    return profile->recorded & PROF_RECORDED_PEAK &&
           (!profile->base || profile_has_peak(profile->base));
}

bool heap_is_incomplete(const struct process_heap *heap)
{
    double explained = (double)heap->peak_bytes + (double)heap->sample_interval +
                       (double)heap->peak_allocations * BLOCK_OVERHEAD;
    return (double)heap->growth > WASTE_FACTOR * explained + OTHER_MEMORY;
}
