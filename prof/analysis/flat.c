#include "analysis/flat.h"

#include "analysis/idle.h"
#include "analysis/names.h"
#include "base/demangle.h"
#include "base/number.h"
#include "model/origin.h"

#include <math.h>
#include <string.h>

enum { NAME_ROOM = 72 };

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
        if (weight_is_idle(left->time) != weight_is_idle(right->time) && left->time.amount &&
            right->time.amount)
            return COMPARE(weight_is_idle(left->time), weight_is_idle(right->time));
        return COMPARE(magnitude(right->time.amount), magnitude(left->time.amount));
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
    bool keeps_row =
        options->rule == RULE_SELF || (options->rule == RULE_CALLER && row->time.amount);
    if (function_is(function, FUNCTION_LOCAL) && !keeps_row)
        return false;
    if (fabs(percent_of(row->time.amount, profile_whole_time(profile))) < options->min_percent)
        return false;
    if (row->time.amount || row->calls || (row->counted && row->incomplete))
        return true;
    return options->zeros && !function_is(function, FUNCTION_STAND_IN) &&
           function_origin(profile, row->function) != ORIGIN_LIBRARY;
}

/* A C function keeps its very name, as System V's table has it. */
static const char *name_of_row(struct profile *profile, uint32_t number,
                               const struct flat_options *options)
{
    const struct function *function = profile_function(profile, number);
    if (options->shorten &&
        (is_mangled(function->key.name) || function_is(function, FUNCTION_GROUP)))
        return function_name_within(profile, number, NAME_ROOM);
    return options->demangle ? profile_demangled_name(profile, number) : function->key.name;
}

/* Takes over `rows`, which has one for each function. */
static void list_rows(struct flat *flat, struct profile *profile,
                      const struct flat_options *options, struct flat_row *rows)
{
    *flat = (struct flat){.total_time = profile->total_time};
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        if (rows[number].time.amount)
            rows[number].function = number;
        if (!rows[number].function || !is_listed(profile, &rows[number], options))
            continue;
        rows[number].name = name_of_row(profile, number, options);
        *LIST_APPEND(&flat->rows) = rows[number];
    }
    free(rows);
    struct sorting sorting = {profile, options->order};
    if (flat->rows.count)
        qsort_r(flat->rows.items, flat->rows.count, sizeof(struct flat_row), compare_rows,
                &sorting);
}

/* Gives the function's calls to the row of `shown`, which -z then lists. */
static void add_function(struct flat_row *rows, uint32_t shown, const struct profile *profile,
                         uint32_t number)
{
    struct flat_row *row = &rows[shown];
    row->function = shown;
    /* Counts are kept for the whole process, so they say nothing of one thread. */
    if (profile->selection.thread)
        return;
    const struct function *function = profile_function(profile, number);
    row->counted |= function_is(function, FUNCTION_COUNTED);
    row->incomplete |= function_is(function, FUNCTION_INCOMPLETE);
    row->calls += function->calls;
}

static void add_nodes(struct flat_row *rows, const struct profile *profile,
                      const struct flat_options *options, const struct tree *tree, bool only_idle)
{
    uint32_t *global_callers = allocate(tree_size(tree), sizeof *global_callers);
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        const struct function *function = profile_function(profile, node->function);
        bool is_local = function_is(function, FUNCTION_LOCAL);
        uint32_t caller = global_callers[node->parent];
        global_callers[number] =
            !is_local && function_is(function, FUNCTION_COUNTED) ? node->function : caller;
        bool goes_to_caller = options->rule != RULE_SELF && is_local && caller;
        weight_add(&rows[goes_to_caller ? caller : node->function].time,
                   only_idle ? (struct weight){.idle = node->self.idle} : node->self);
    }
    free(global_callers);
}

void flat_build(struct flat *flat, struct profile *profile, const struct flat_options *options)
{
    struct flat_row *rows = allocate(profile->functions.count, sizeof *rows);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        rows[number].time = profile_function(profile, number)->time[options->rule];
        add_function(rows, number, profile, number);
    }
    if (tree_node(&profile->tree, TREE_ROOT)->total.idle && options->rule != RULE_NEIGHBOUR)
        add_nodes(rows, profile, options, &profile->tree, true);
    list_rows(flat, profile, options, rows);
}

void flat_build_reshaped(struct flat *flat, struct profile *profile,
                         const struct flat_options *options, const struct tree *tree,
                         const uint32_t *shown_as)
{
    struct flat_row *rows = allocate(profile->functions.count, sizeof *rows);
    add_nodes(rows, profile, options, tree, false);
    for (uint32_t number = 1; number < profile->functions.count; number++)
        add_function(rows, shown_as[number], profile, number);
    list_rows(flat, profile, options, rows);
}

void flat_free(struct flat *flat)
{
    free(flat->rows.items);
    *flat = (struct flat){0};
}
