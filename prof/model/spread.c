#include "model/spread.h"

#include "model/profile.h"

static void range_add(struct range *range, int64_t value)
{
    if (!range->count || value < range->minimum)
        range->minimum = value;
    if (!range->count || value > range->maximum) {
        range->maximum = value;
        range->greatest = range->count;
    }
    range->sum += value;
    range->count++;
    range->mean = (double)range->sum / (double)range->count;
    range->imbalance = range->sum ? (double)range->maximum / range->mean : 1;
}

static void range_subtract(struct range *range, const struct range *base)
{
    range->minimum -= base->minimum;
    range->maximum -= base->maximum;
    range->mean -= base->mean;
    range->imbalance -= base->imbalance;
}

static void subtract(struct function_spread *own, struct function_spread base)
{
    range_subtract(&own->time, &base.time);
    range_subtract(&own->calls, &base.calls);
}

/* A function that is new had nothing in each process so far. */
static void add_new_functions(struct spread *spread, const struct profile *profile)
{
    struct range zeros = {.count = spread->process_count, .imbalance = 1};
    while (spread->functions.count < profile->functions.count)
        *LIST_APPEND(&spread->functions) = (struct function_spread){zeros, zeros};
}

void spread_add_input(struct profile *profile)
{
    struct spread *spread = &profile->spread;
    add_new_functions(spread, profile);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        struct function_spread *own = &spread->functions.items[number];
        const struct function *function = profile_function(profile, number);
        struct spread_part part = {(uint32_t)spread->process_count, number,
                                   function_self(function).amount - own->time.sum,
                                   function->calls - own->calls.sum};
        range_add(&own->time, part.time);
        range_add(&own->calls, part.calls);
        if (profile->selection.spread_parts && (part.time || part.calls))
            *LIST_APPEND(&spread->parts) = part;
    }
    spread->blurred |= profile->processes.count != spread->process_count + 1;
    spread->process_count = profile->processes.count;
}

void spread_subtract_base(struct profile *profile)
{
    struct spread *spread = &profile->spread;
    const struct spread *base = &profile->base->spread;
    add_new_functions(spread, profile);
    struct function_spread *before = allocate(spread->functions.count, sizeof *before);
    for (uint32_t number = 1; number < spread->functions.count; number++)
        before[number].time.imbalance = before[number].calls.imbalance = 1;
    for (uint32_t number = 1; number < base->functions.count; number++)
        before[profile_function(profile->base, number)->counterpart] =
            base->functions.items[number];
    for (uint32_t number = 1; number < spread->functions.count; number++)
        subtract(&spread->functions.items[number], before[number]);
    free(before);
    spread->blurred |= base->blurred;
}

static int compare_parts(const void *left_item, const void *right_item)
{
    const struct spread_part *left = left_item;
    const struct spread_part *right = right_item;
    return left->function != right->function ? COMPARE(left->function, right->function)
                                             : COMPARE(left->process, right->process);
}

void spread_keep_interval(struct profile *profile, const struct profile *earlier,
                          const uint32_t *processes)
{
    struct spread *spread = &profile->spread;
    for (size_t i = 0; i < earlier->spread.parts.count; i++) {
        struct spread_part part = earlier->spread.parts.items[i];
        *LIST_APPEND(&spread->parts) = (struct spread_part){
            processes[part.process], profile_function(earlier, part.function)->counterpart,
            -part.time, -part.calls};
    }
    LIST_SORT(&spread->parts, compare_parts);
    size_t next = 0;
    for (uint32_t function = 1; function < spread->functions.count; function++) {
        struct function_spread *own = &spread->functions.items[function];
        *own = (struct function_spread){0};
        for (uint32_t process = 0; process < spread->process_count; process++) {
            struct spread_part sum = {.process = process, .function = function};
            for (; next < spread->parts.count && !compare_parts(&spread->parts.items[next], &sum);
                 next++) {
                sum.time += spread->parts.items[next].time;
                sum.calls += spread->parts.items[next].calls;
            }
            range_add(&own->time, sum.time);
            range_add(&own->calls, sum.calls);
        }
    }
}

static struct function_spread totals_of(const struct profile *profile)
{
    struct function_spread totals = {0};
    for (size_t i = 0; i < profile->processes.count; i++) {
        range_add(&totals.time, profile->processes.items[i].time);
        range_add(&totals.calls, profile->processes.items[i].calls);
    }
    return totals;
}

struct function_spread spread_of_totals(const struct profile *profile)
{
    struct function_spread totals = totals_of(profile);
    if (profile->base)
        subtract(&totals, totals_of(profile->base));
    return totals;
}
