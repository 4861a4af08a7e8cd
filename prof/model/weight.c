#include "model/weight.h"

void weight_add(struct weight *sum, struct weight part)
{
    sum->amount += part.amount;
    sum->count += part.count;
    sum->time += part.time;
    sum->kernel += part.kernel;
    sum->waiting += part.waiting;
    sum->idle += part.idle;
    sum->base += part.base;
}

void weight_subtract(struct weight *sum, struct weight part)
{
    weight_add(sum, (struct weight){-part.amount, -part.count, -part.time, -part.kernel,
                                    -part.waiting, -part.idle, -part.base});
}

struct weight weight_part(struct weight weight, enum time_part part)
{
    if (part == PART_CPU)
        return (struct weight){.amount = weight.amount - weight.waiting, .kernel = weight.kernel};
    if (part == PART_WAITING)
        return (struct weight){.amount = weight.waiting, .waiting = weight.waiting};
    return weight;
}

void heap_use_add(struct heap_use *sum, struct heap_use part)
{
    sum->allocations += part.allocations;
    sum->bytes += part.bytes;
    sum->live_allocations += part.live_allocations;
    sum->live_bytes += part.live_bytes;
    sum->peak_allocations += part.peak_allocations;
    sum->peak_bytes += part.peak_bytes;
    sum->temporary_allocations += part.temporary_allocations;
    sum->temporary_bytes += part.temporary_bytes;
}

struct heap_use heap_use_negated(struct heap_use use)
{
    return (struct heap_use){
        -use.allocations,      -use.bytes,      -use.live_allocations,      -use.live_bytes,
        -use.peak_allocations, -use.peak_bytes, -use.temporary_allocations, -use.temporary_bytes};
}
