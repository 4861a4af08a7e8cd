#include "read/heap_records.h"

#include "read/stacks.h"

static void set_apart(struct process_heap *heap, struct heap_use *use)
{
    heap->kept_allocations += use->live_allocations;
    heap->kept_bytes += use->live_bytes;
    use->live_allocations = use->live_bytes = 0;
}

bool read_allocation(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t thread = field_number(record);
    uint64_t number = field_number(record);
    const char *type = field_text(reading, record);
    struct heap_use use = field_heap_use(record);
    struct context context;
    uint32_t frame;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_frame(reading, number, &frame, error))
        return false;
    reading->has_data = true;
    struct stacks *stacks = reading->stacks;
    frame = frame ? stacks_add_allocator_caller(stacks, frame)
                  : stacks_add_callee(stacks, 0, profile_stand_in(reading->profile, "truncated"));
    struct process_heap *heap = &profile_current_process(reading->profile)->heap;
    heap->peak_allocations += use.peak_allocations;
    heap->peak_bytes += use.peak_bytes;
    if (use.live_allocations && stacks_library_keeps_blocks(stacks, frame))
        set_apart(heap, &use);
    if (context.selected)
        stacks_add_allocation(stacks, context.root, frame, type, use);
    return true;
}

bool read_heap(struct reading *reading, struct cursor *record, struct error *error)
{
    struct process_heap *heap = &profile_current_process(reading->profile)->heap;
    heap->sample_interval = field_amount(record);
    heap->growth = field_amount(record);
    return well_formed(record, error);
}

bool read_heap_size(struct reading *reading, struct cursor *record, struct error *error)
{
    struct heap_size size = {.process = (uint32_t)reading->profile->processes.count - 1};
    size.time = field_amount(record);
    size.bytes = field_amount(record);
    size.highest = field_amount(record);
    if (!well_formed(record, error))
        return false;
    *LIST_APPEND(&reading->profile->heap_sizes) = size;
    return true;
}
