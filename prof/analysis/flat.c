#include "analysis/flat.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

struct sorting {
    const struct profile *profile;
    enum flat_order order;
};

/* Modules keep their order, the program's being first; rows without an address come last. */
static int compare_addresses(const struct function *left, const struct function *right)
{
    bool left_has = function_is(left, FUNCTION_HAS_ADDRESS);
    bool right_has = function_is(right, FUNCTION_HAS_ADDRESS);
    if (left_has != right_has)
        return COMPARE(right_has, left_has);
    if (left_has && left->module != right->module)
        return COMPARE(left->module, right->module);
    return COMPARE(left->address, right->address);
}

static int compare_keys(const struct flat_row *left, const struct flat_row *right,
                        enum flat_order order)
{
    switch (order) {
    case ORDER_TIME:
        return COMPARE(magnitude(right->time), magnitude(left->time));
    case ORDER_CALLS:
        return COMPARE(magnitude(right->calls), magnitude(left->calls));
    case ORDER_NAME:
        return strcmp(left->name, right->name);
    default:
        return 0;
    }
}

static int compare_rows(const void *left_item, const void *right_item, void *context)
{
    const struct sorting *sorting = context;
    const struct flat_row *left = left_item;
    const struct flat_row *right = right_item;
    int order = compare_keys(left, right, sorting->order);
    if (!order)
        order = compare_addresses(profile_function(sorting->profile, left->function),
                                  profile_function(sorting->profile, right->function));
    if (!order)
        order = strcmp(left->name, right->name);
    return order ? order : COMPARE(left->function, right->function);
}

static bool is_listed(const struct profile *profile, const struct flat_row *row,
                      const struct flat_options *options)
{
    const struct function *function = profile_function(profile, row->function);
    bool keeps_row = options->rule == RULE_SELF || (options->rule == RULE_CALLER && row->time);
    if (function_is(function, FUNCTION_LOCAL) && !keeps_row)
        return false;
    if (fabs(percent_of(row->time, profile_whole_time(profile))) < options->min_percent)
        return false;
    return row->time || row->calls || (options->zeros && !function_is(function, FUNCTION_STAND_IN));
}

void flat_build(struct flat *flat, struct profile *profile, const struct flat_options *options)
{
    *flat = (struct flat){.total_time = profile->total_time};
    /* Counts are kept for the whole process, so they say nothing of one thread. */
    bool has_counts = !profile->selection.thread;
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        struct flat_row row = {
            .function = number,
            .name = function->key.name,
            .counted = has_counts && function_is(function, FUNCTION_COUNTED),
            .calls = has_counts ? function->calls : 0,
            .time = function->time[options->rule].amount,
            .kernel_time = function->time[options->rule].kernel,
            .waiting_time = function->time[options->rule].waiting,
        };
        if (!is_listed(profile, &row, options))
            continue;
        if (options->demangle)
            row.name = profile_demangled_name(profile, number);
        *LIST_APPEND(&flat->rows) = row;
    }
    struct sorting sorting = {profile, options->order};
    if (flat->rows.count)
        qsort_r(flat->rows.items, flat->rows.count, sizeof(struct flat_row), compare_rows,
                &sorting);
}

void flat_free(struct flat *flat)
{
    free(flat->rows.items);
    *flat = (struct flat){0};
}
