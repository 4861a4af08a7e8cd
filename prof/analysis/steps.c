#include "analysis/steps.h"

#include "analysis/collapse.h"
#include "analysis/invert.h"
#include "analysis/match.h"
#include "analysis/narrow.h"
#include "analysis/reshape.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* Text shows all of a small tree, and of any tree whose samples are too few to rank its nodes. */
enum { SMALL_TREE_SIZE = 200, LIGHT_SHARE = 200, LEAST_RANKABLE_TIME = 20000000 };

void replace_tree(struct report *report, struct tree *tree)
{
    if (report->query->spends_tree && report->tree == &report->profile->tree) {
        tree_free(&report->profile->tree);
        tree_init(&report->profile->tree);
    }
    tree_free(&report->own_tree);
    report->own_tree = *tree;
    report->tree = &report->own_tree;
    if (!report->profile->base)
        report->whole = tree_node(tree, TREE_ROOT)->total.amount;
}

uint64_t share_of_whole(const struct report *report, double percent)
{
    /* The margin keeps a node of exactly that share from being lost to rounding. */
    return (uint64_t)fmax(0, ceil((double)magnitude(report->whole) * (percent / 100) - 1e-6));
}

static void keep_subtrees(struct report *report, bool *nodes)
{
    struct tree result;
    report->call_sites = merge_subtrees(&result, report->tree, nodes);
    free(nodes);
    replace_tree(report, &result);
}

static void keep_functions(struct report *report, const bool *functions)
{
    keep_subtrees(report, outermost_occurrences(report->tree, functions));
}

bool keep_outgoing(struct report *report, const char *pattern, struct error *error)
{
    bool *functions = match_in_tree(report->profile, report->tree, pattern, error);
    if (!functions)
        return false;
    keep_functions(report, functions);
    free(functions);
    return true;
}

/* The slash of a division operator does not end a name. */
static size_t component_size(const char *path)
{
    static const char division[] = "operator/";
    const size_t before = sizeof division - 2;
    size_t size = strcspn(path, "/");
    if (size >= before && strncmp(path + size - before, division, before + 1) == 0)
        size += 1 + strcspn(path + size + 1, "/");
    return size;
}

/* NULL if there are none. */
static bool *matching_children(const struct tree *tree, const bool *parents, const bool *functions)
{
    bool *children = allocate(tree_size(tree), sizeof *children);
    bool any = false;
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        bool below = parents ? parents[node->parent] : node->parent == TREE_ROOT;
        any |= children[number] = below && functions[node->function];
    }
    if (any)
        return children;
    free(children);
    return NULL;
}

/* A path that does not start on the first level starts wherever its first function does. */
static bool *follow(struct report *report, const bool *parents, const char *name,
                    struct error *error)
{
    bool *functions = match_in_tree(report->profile, report->tree, name, error);
    if (!functions)
        return NULL;
    bool *nodes = matching_children(report->tree, parents, functions);
    if (!nodes && !parents)
        nodes = outermost_occurrences(report->tree, functions);
    if (!nodes && (report->profile->base || report->profile->is_base))
        nodes = allocate(tree_size(report->tree), sizeof *nodes);
    if (!nodes)
        error_set(error, "--root: '%s' is not directly below what precedes it in the path", name);
    free(functions);
    return nodes;
}

static bool keep_path(struct report *report, const char *path, struct error *error)
{
    bool *nodes = NULL;
    path += *path == '/';
    do {
        size_t size = component_size(path);
        char *name = format_text("%.*s", (int)size, path);
        bool *children = follow(report, nodes, name, error);
        free(name);
        free(nodes);
        nodes = children;
        path += size + (path[size] == '/');
    } while (nodes && *path);
    if (!nodes)
        return false;
    keep_subtrees(report, nodes);
    return true;
}

/* Whether a sample met the function is chance, so it is enough that it ran. */
static bool remove_matches(struct report *report, const char *pattern, struct error *error)
{
    bool *functions = match_functions(report->profile, pattern, error);
    if (!functions)
        return false;
    struct tree result;
    remove_functions(&result, report->tree, functions);
    free(functions);
    replace_tree(report, &result);
    return true;
}

static const struct step *end_of_steps(const struct query *query)
{
    return query->steps.count ? query->steps.items + query->steps.count : query->steps.items;
}

static uint64_t light_amount(const struct report *report)
{
    const struct query *query = report->query;
    if (!query->for_reading || count_steps(query, STEP_MIN_PERCENT) ||
        tree_size(report->tree) <= SMALL_TREE_SIZE)
        return 0;
    int64_t whole = weight_rank(tree_node(report->tree, TREE_ROOT)->total);
    if (report->tree->unit == UNIT_TIME && magnitude(whole) < LEAST_RANKABLE_TIME)
        return 0;
    return (magnitude(whole) + LIGHT_SHARE - 1) / LIGHT_SHARE;
}

/* Recursion can only be folded before the tree is turned over, so an inversion takes over a
 * --collapse that is directly before it or anywhere after it. It also skips the work that the
 * next step would throw away. */
static struct inversion plan_inversion(const struct report *report, const struct step *step)
{
    const struct query *query = report->query;
    struct inversion inversion = {
        .self = query->self || step->kind == STEP_HOTSPOTS,
        .collapse = step != query->steps.items && step[-1].kind == STEP_COLLAPSE,
        .depth = UINT32_MAX,
    };
    bool only_cuts = true;
    for (const struct step *later = step + 1; later != end_of_steps(query); later++) {
        inversion.collapse |= later->kind == STEP_COLLAPSE;
        if (later->kind == STEP_DEPTH && only_cuts && later->depth < inversion.depth)
            inversion.depth = later->depth + 1;
        if (later->kind == STEP_MIN_PERCENT && only_cuts && step->kind == STEP_HOTSPOTS)
            inversion.amount = share_of_whole(report, later->percent);
        only_cuts &= (later->kind & (STEP_COLLAPSE | STEP_DEPTH | STEP_MIN_PERCENT)) != 0;
    }
    if (only_cuts && step->kind == STEP_HOTSPOTS && !inversion.amount && !report->profile->base)
        inversion.amount = light_amount(report);
    return inversion;
}

static void invert(struct report *report, const struct step *step, const bool *functions)
{
    struct inversion inversion = plan_inversion(report, step);
    inversion.functions = functions;
    report->light = light_amount(report) ? inversion.amount : 0;
    struct tree result;
    struct inversion_result outcome = invert_tree(&result, report->tree, &inversion);
    report->call_sites = outcome.occurrences;
    report->stopped_at = outcome.stopped_at;
    replace_tree(report, &result);
}

/* What the first levels of backtraces or outgoing calls are to be given. */
struct first_levels {
    const struct step *after; /* the step after which; NULL if they keep the tree's calls */
    struct callers callers;
    LIST(bool) missing; /* by function: it is a subject, but not in the tree */
};

enum { CUTTING_STEPS = STEP_DEPTH | STEP_MIN_PERCENT };

/* NULL if a step that cuts comes before one that does not. */
static const struct step *last_before_cuts(const struct query *query)
{
    size_t count = query->steps.count - count_steps(query, CUTTING_STEPS);
    for (size_t i = 0; i < count; i++)
        if (query->steps.items[i].kind & CUTTING_STEPS)
            return NULL;
    return &query->steps.items[count - 1];
}

static bool choose_subjects(struct report *report, const struct step *step,
                            struct first_levels *levels, struct error *error)
{
    const struct query *query = report->query;
    if (report->view == VIEW_TREE && count_steps(query, step->kind) == 1 &&
        last_before_cuts(query) &&
        report_find_callers(report, step->kind | CUTTING_STEPS, &levels->callers))
        levels->after = last_before_cuts(query);
    bool *functions =
        match_called(report->profile, report->tree, &levels->callers, step->pattern, error);
    if (!functions)
        return false;
    for (size_t i = 0; levels->after && i < report->profile->functions.count; i++)
        *LIST_APPEND(&levels->missing) = functions[i];
    for (uint32_t node = 0; levels->after && node < tree_size(report->tree); node++)
        levels->missing.items[tree_node(report->tree, node)->function] = false;
    report->subject = step;
    if (step->kind == STEP_OUTGOING)
        keep_functions(report, functions);
    else
        invert(report, step, functions);
    free(functions);
    return true;
}

/* Outgoing calls may have been reshaped since their subjects were chosen. */
static void complete_first_levels(struct report *report, struct first_levels *levels)
{
    if (!report->tree->inverted && count_steps(report->query, RESHAPING_STEPS)) {
        callers_free(&levels->callers);
        report_find_callers(report, STEP_OUTGOING | CUTTING_STEPS, &levels->callers);
    }
    while (levels->missing.count < report->profile->functions.count)
        *LIST_APPEND(&levels->missing) = false;
    struct tree result;
    callers_complete_tree(&result, report->tree, &levels->callers, levels->missing.items);
    replace_tree(report, &result);
    report->has_exact_levels = true;
}

/* In full, the backtraces of the first hot spot would push the others out of sight. */
static bool wants_brief_hot_spots(const struct report *report)
{
    return report->light && !count_steps(report->query, STEP_DEPTH) && report->subject &&
           report->subject->kind == STEP_HOTSPOTS;
}

static void collapse(struct report *report, const struct step *step)
{
    bool before_inversion =
        step + 1 != end_of_steps(report->query) && step[1].kind & INVERTING_STEPS;
    if (report->tree->collapsed || before_inversion)
        return;
    struct tree result;
    free(collapse_recursion(&result, report->tree));
    replace_tree(report, &result);
}

static void cut(struct report *report, uint32_t depth, uint64_t amount)
{
    struct tree result;
    cut_tree(&result, report->tree, depth, amount);
    replace_tree(report, &result);
}

static bool apply_step(struct report *report, const struct step *step, struct first_levels *levels,
                       struct error *error)
{
    switch (step->kind) {
    case STEP_OUTGOING:
    case STEP_BACKTRACES:
        return choose_subjects(report, step, levels, error);
    case STEP_HOTSPOTS:
        report->subject = step;
        invert(report, step, NULL);
        break;
    case STEP_ROOT:
        report->subject = step;
        return keep_path(report, step->pattern, error);
    case STEP_REMOVE:
        return remove_matches(report, step->pattern, error);
    case STEP_FOLD:
    case STEP_OWN_CODE:
    case STEP_GROUP:
        return reshape(report, step, error);
    case STEP_COLLAPSE:
        collapse(report, step);
        break;
    case STEP_DEPTH:
        cut(report, step->depth, 0);
        break;
    case STEP_MIN_PERCENT:
        /* The other views leave out their own light rows, whose sums this would spoil. */
        if (report->view == VIEW_TREE)
            cut(report, UINT32_MAX, share_of_whole(report, step->percent));
        break;
    }
    return true;
}

bool apply_steps(struct report *report, struct error *error)
{
    const struct query *query = report->query;
    struct first_levels levels = {0};
    bool applied = true;
    for (const struct step *step = query->steps.items; applied && step != end_of_steps(query);
         step++) {
        applied = apply_step(report, step, &levels, error);
        if (applied && step == levels.after)
            complete_first_levels(report, &levels);
    }
    callers_free(&levels.callers);
    free(levels.missing.items);
    if (!applied)
        return false;
    if (report->view == VIEW_TREE && report->tree->unit != UNIT_TIME) {
        struct tree result;
        cut_weightless(&result, report->tree);
        replace_tree(report, &result);
    }
    if (!report->light)
        report->light = light_amount(report);
    report->brief = wants_brief_hot_spots(report);
    if (report->brief)
        cut(report, BRIEF_DEPTH, 0);
    return true;
}
