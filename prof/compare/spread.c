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

void spread_observe(const struct profile *profile, void *context)
{
    struct spread *spread = context;
    add_new_functions(spread, profile);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        struct function_spread *own = &spread->functions.items[number];
        range_add(&own->time, profile_function(profile, number)->time - own->time.sum);
        range_add(&own->calls, profile_function(profile, number)->calls - own->calls.sum);
    }
    spread->blurred |= profile->processes.count != spread->process_count + 1;
    spread->process_count = profile->processes.count;
}

void spread_subtract(struct spread *spread, const struct spread *base,
                     const struct profile *profile)
{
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

static int compare_ranks(const void *left_item, const void *right_item)
{
    const struct process *left = *(const struct process *const *)left_item;
    const struct process *right = *(const struct process *const *)right_item;
    return left->rank != right->rank ? COMPARE(left->rank, right->rank) : COMPARE(left, right);
}

/* Ends with NULL. `profile` may be NULL. The caller frees it. */
static const struct process **sort_by_rank(const struct profile *profile)
{
    size_t count = profile ? profile->processes.count : 0;
    const struct process **list = allocate(count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = &profile->processes.items[i];
    qsort((void *)list, count, sizeof *list, compare_ranks);
    return list;
}

process_list processes_by_rank(const struct profile *profile)
{
    const struct process **ours = sort_by_rank(profile);
    const struct process **theirs = sort_by_rank(profile->base);
    process_list rows = {0};
    for (const struct process **now = ours, **before = theirs; *now || *before;) {
        bool exists = *now && (!*before || (*now)->rank <= (*before)->rank);
        struct process *row = LIST_APPEND(&rows);
        *row = exists ? **now++ : **before;
        if (!exists)
            row->time = row->calls = 0;
        if (*before && (*before)->rank == row->rank) {
            row->time -= (*before)->time;
            row->calls -= (*before++)->calls;
        }
    }
    free((void *)ours);
    free((void *)theirs);
    return rows;
}
