#include "analysis/reshape.h"

#include "analysis/match.h"
#include "analysis/steps.h"
#include "model/origin.h"

/* Below, `map` gives for each function the one that takes its place, or FOLDED. */
enum { FOLDED = 0 };

static uint32_t *identity_map(size_t count)
{
    uint32_t *map = allocate(count, sizeof *map);
    for (uint32_t function = 0; function < count; function++)
        map[function] = function;
    return map;
}

static uint32_t *map_of_own_code(const struct profile *profile)
{
    uint32_t *map = identity_map(profile->functions.count);
    for (uint32_t function = 1; function < profile->functions.count; function++) {
        enum origin origin = function_origin(profile, function);
        if (origin == ORIGIN_SYSTEM_HEADER || origin == ORIGIN_LIBRARY)
            map[function] = FOLDED;
    }
    return map;
}

static bool map_matches(uint32_t *map, struct profile *profile, const char *pattern, bool folds,
                        struct error *error)
{
    bool *matches = match_functions(profile, pattern, error);
    if (!matches)
        return false;
    for (uint32_t function = 1; function < profile->functions.count; function++)
        if (matches[function])
            map[function] = folds ? FOLDED : function;
    free(matches);
    return true;
}

/* Where a node of the source is in the result. */
struct position {
    uint32_t parent; /* of its children */
    uint32_t heir;   /* of its folded children's weight; 0 if it can take none */
    uint32_t orphan; /* without a heir: the outermost folded function, which keeps the weight */
};

static bool has_own_weight(const struct tree *tree, uint32_t number)
{
    const struct node *node = tree_node(tree, number);
    return node->self.amount || node->self.time || node->first_allocation ||
           (tree->cut && tree->hidden.items[number].amount);
}

static struct position fold_node(struct tree *result, const struct tree *source, uint32_t node,
                                 struct position above)
{
    if (!above.heir && !above.orphan)
        above.orphan = tree_node(source, node)->function;
    if (has_own_weight(source, node))
        tree_add_own(result,
                     above.heir ? above.heir : tree_child(result, above.parent, above.orphan),
                     source, node);
    return above;
}

static void reshape_tree(struct report *report, const uint32_t *map, bool joins_neighbours)
{
    const struct tree *source = report->tree;
    struct position *positions = allocate(tree_size(source), sizeof *positions);
    struct tree result;
    tree_init_like(&result, source);
    tree_add_own(&result, TREE_ROOT, source, TREE_ROOT);
    for (uint32_t number = 1; number < tree_size(source); number++) {
        const struct node *node = tree_node(source, number);
        struct position above = positions[node->parent];
        uint32_t function = map[node->function];
        if (function == FOLDED && report->subject && node->parent == TREE_ROOT)
            function = node->function;
        bool is_inside_group =
            joins_neighbours && above.heir && tree_node(&result, above.heir)->function == function;
        if (function == FOLDED || is_inside_group) {
            positions[number] = fold_node(&result, source, number, above);
            continue;
        }
        uint32_t child = tree_merge_as(&result, above.parent, function, source, number);
        bool is_code = function_origin(report->profile, function) != ORIGIN_REMARK;
        positions[number] = (struct position){child, .heir = is_code ? child : 0};
    }
    free(positions);
    tree_finish(&result);
    replace_tree(report, &result);
}

static void record_map(struct report *report, const uint32_t *map)
{
    while (report->shown_as.count < report->profile->functions.count) {
        uint32_t function = (uint32_t)report->shown_as.count;
        *LIST_APPEND(&report->shown_as) = function;
    }
    for (size_t function = 1; function < report->shown_as.count; function++)
        report->shown_as.items[function] = map[report->shown_as.items[function]];
}

void reshape_by_map(struct report *report, const uint32_t *map)
{
    reshape_tree(report, map, false);
    record_map(report, map);
}

bool reshape(struct report *report, const struct step *step, struct error *error)
{
    struct profile *profile = report->profile;
    uint32_t *map = step->kind == STEP_GROUP      ? group_functions(profile, step->grouping)
                    : step->kind == STEP_OWN_CODE ? map_of_own_code(profile)
                                                  : identity_map(profile->functions.count);
    bool found =
        (step->kind != STEP_FOLD || map_matches(map, profile, step->pattern, true, error)) &&
        (!step->spared || map_matches(map, profile, step->spared, false, error));
    if (found) {
        reshape_tree(report, map, step->kind == STEP_GROUP && step->grouping != GROUP_FUNCTION);
        record_map(report, map);
    }
    free(map);
    return found;
}
