#include "compare/spread.h"

void range_add(struct range *range, int64_t value)
{
    if (!range->count || value < range->minimum)
        range->minimum = value;
    if (!range->count || value > range->maximum) {
        range->maximum = value;
        range->greatest = range->count;
    }
    range->sum += value;
    range->count++;
}

double range_mean(const struct range *range)
{
    return range->count ? (double)range->sum / (double)range->count : 0;
}

void spread_observe(const struct profile *profile, void *context)
{
    struct spread *spread = context;
    /* A function that is new had nothing in each process before this one. */
    while (spread->functions.count < profile->functions.count) {
        struct range zeros = {.count = spread->process_count};
        *LIST_APPEND(&spread->functions) = (struct function_spread){zeros, zeros};
    }
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        struct function_spread *own = &spread->functions.items[number];
        range_add(&own->time, profile_function(profile, number)->time - own->time.sum);
        range_add(&own->calls, profile_function(profile, number)->calls - own->calls.sum);
    }
    spread->blurred |= profile->processes.count != spread->process_count + 1;
    spread->process_count = profile->processes.count;
}
