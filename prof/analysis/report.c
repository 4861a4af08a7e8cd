#include "analysis/report.h"

#include "analysis/idle.h"
#include "analysis/match.h"
#include "analysis/narrow.h"
#include "analysis/steps.h"

#include <inttypes.h>

enum { THREADS_OFFERED = 8 };

static bool check_thread(const struct profile *profile, struct error *error)
{
    if (!profile->selection.thread)
        return true;
    for (size_t i = 0; i < profile->threads.count; i++)
        if (profile->threads.items[i].selected)
            return true;
    error_set(error, "no thread matches '%s'", profile->selection.thread);
    for (size_t i = 0; i < profile->threads.count && i < THREADS_OFFERED; i++) {
        const struct thread *thread = &profile->threads.items[i];
        error_set(error, "%s%s%" PRIu64 " (%s, id %" PRIu64 ")", error->text,
                  i ? ", " : "; there are ", thread->number, thread->name, thread->id);
    }
    if (profile->threads.count > THREADS_OFFERED)
        error_set(error, "%s and %zu more", error->text, profile->threads.count - THREADS_OFFERED);
    return false;
}

static bool check_part(const struct profile *profile, enum time_part part, struct error *error)
{
    for (size_t i = 0; part != PART_ALL && i < profile->processes.count; i++) {
        const struct process *process = &profile->processes.items[i];
        if (process->recording & RECORDED_WAITS ||
            (part == PART_CPU && process->clock == PROF_CLOCK_CPU))
            continue;
        return FAIL(error,
                    "%s does not tell waiting from running; run the program with "
                    "PROFOPTS=clock=wall",
                    process->source);
    }
    return !profile->base || check_part(profile->base, part, error);
}

static bool check_recording(const struct profile *profile, const struct query *query,
                            struct error *error)
{
    const char *source = profile->processes.items[0].source;
    bool wants_allocations = query->view == VIEW_CLASSES || query->unit != UNIT_TIME;
    if (wants_allocations && !(profile->recorded & PROF_RECORDED_ALLOCATIONS))
        return FAIL(error,
                    "%s has no allocations; run the program with PROFOPTS=alloc or PROFOPTS=heap",
                    source);
    if ((query->unit == UNIT_PEAK_BYTES || query->unit == UNIT_TEMPORARY_BYTES) &&
        !profile_has_peak(profile))
        return FAIL(error,
                    "%s has no peak and no temporary blocks; profile the program again with this "
                    "profpass",
                    source);
    if (profile_has_call_sites(profile) && !profile_has_tree(profile))
        return FAIL(error,
                    "%s has no call tree, only the counts that a plain --graph shows; for a tree, "
                    "build the program with profcc",
                    source);
    if (!profile_has_tree(profile))
        return FAIL(error, "%s has no call stacks; profile the program again with this profpass",
                    source);
    return true;
}

static int64_t whole_of(const struct profile *profile, enum tree_unit unit)
{
    if (unit == UNIT_TIME)
        return tree_node(&profile->tree, TREE_ROOT)->total.amount;
    struct heap_use sum = {0};
    for (size_t i = 0; i < profile->tree.allocations.count; i++)
        heap_use_add(&sum, profile->tree.allocations.items[i].use);
    return heap_weight(sum, unit).amount;
}

static void dissolve_statics(struct report *report)
{
    const struct profile *profile = report->profile;
    bool *statics = allocate(profile->functions.count, sizeof *statics);
    for (uint32_t function = 1; function < profile->functions.count; function++)
        statics[function] = function_is(profile_function(profile, function), FUNCTION_LOCAL);
    struct tree result;
    dissolve_functions(&result, report->tree, statics);
    free(statics);
    replace_tree(report, &result);
}

static void merge_threads(struct report *report)
{
    const struct tree *source = report->tree;
    uint32_t *places = allocate(tree_size(source), sizeof *places);
    struct tree result;
    tree_init(&result);
    for (uint32_t number = 0; number < tree_size(source); number++) {
        const struct node *node = tree_node(source, number);
        if (number == TREE_ROOT ||
            function_is_thread(profile_function(report->profile, node->function)))
            tree_add_own(&result, TREE_ROOT, source, number);
        else
            places[number] = tree_merge(&result, places[node->parent], source, number);
    }
    free(places);
    tree_finish(&result);
    replace_tree(report, &result);
}

/* What did not change is in the base's tree alone. */
static void flag_functions_in_tree(const struct profile *profile)
{
    for (uint32_t node = 1; node < tree_size(&profile->tree); node++)
        profile_function(profile, tree_node(&profile->tree, node)->function)->key.flags |=
            FUNCTION_IN_TREE;
    const struct profile *base = profile->base;
    for (uint32_t node = 1; base && node < tree_size(&base->tree); node++) {
        uint32_t function =
            profile_function(base, tree_node(&base->tree, node)->function)->counterpart;
        profile_function(profile, function)->key.flags |= FUNCTION_IN_TREE;
    }
}

static bool build_tree(struct report *report, struct error *error)
{
    const struct profile *profile = report->profile;
    const struct query *query = report->query;
    if (!check_recording(profile, query, error) ||
        (profile->base && !check_recording(profile->base, query, error)))
        return false;
    enum tree_unit unit =
        query->view == VIEW_CLASSES && query->unit == UNIT_TIME ? UNIT_BYTES : query->unit;
    report->tree = &profile->tree;
    flag_functions_in_tree(profile);
    report->whole = whole_of(profile->base ? profile->base : profile, unit);
    if (profile->selection.by_thread && !query->by_thread)
        merge_threads(report);
    if (unit != UNIT_TIME) {
        struct tree result;
        weigh_by_allocations(&result, report->tree, unit);
        replace_tree(report, &result);
    }
    if (query->no_statics)
        dissolve_statics(report);
    return apply_steps(report, error);
}

static uint64_t least_amount(const struct report *report)
{
    return share_of_whole(report, report->query->flat.min_percent);
}

bool report_find_callers(const struct report *report, unsigned harmless, struct callers *callers)
{
    const struct query *query = report->query;
    if (!callers_are_known(report->profile) || query->by_thread || query->no_statics ||
        count_steps(query, ~(harmless | RESHAPING_STEPS | STEP_COLLAPSE)))
        return false;
    struct relabelling relabelling = {report->shown_as.items, report->shown_as.count, false};
    for (size_t i = 0; i < query->steps.count; i++)
        relabelling.joins_neighbours |= query->steps.items[i].kind == STEP_GROUP &&
                                        query->steps.items[i].grouping != GROUP_FUNCTION;
    callers_build(callers, report->profile, report->tree, relabelling);
    return true;
}

static bool build_graph(struct report *report, struct error *error)
{
    struct callers callers = {0};
    bool exact = report_find_callers(report, STEP_MIN_PERCENT, &callers);
    const char *pattern = report->query->focus;
    bool *focus =
        pattern ? match_called(report->profile, report->tree, &callers, pattern, error) : NULL;
    bool built = focus || !pattern;
    uint64_t amount = least_amount(report);
    if (built)
        graph_build(&report->graph, report->tree, exact ? &callers : NULL, focus,
                    amount || report->tree->unit == UNIT_TIME ? amount : 1);
    free(focus);
    callers_free(&callers);
    return built;
}

/* Arcs do not say what lies below a call, so nothing that works on paths applies to them. */
static bool arcs_suffice(const struct query *query)
{
    return !count_steps(query, ~STEP_MIN_PERCENT) && query->view == VIEW_GRAPH &&
           query->unit == UNIT_TIME && !query->no_statics;
}

static bool build_graph_of_arcs(struct report *report, struct error *error)
{
    const char *pattern = report->query->focus;
    bool *focus = pattern ? match_functions(report->profile, pattern, error) : NULL;
    if (pattern && !focus)
        return false;
    report->tree = &report->profile->tree;
    report->whole = profile_whole_time(report->profile);
    graph_of_profile(&report->graph, report->profile, focus, least_amount(report));
    free(focus);
    return true;
}

static bool build_classes(struct report *report, struct error *error)
{
    if (report->query->focus && !keep_outgoing(report, report->query->focus, error))
        return false;
    classes_build(&report->classes, report->tree, least_amount(report));
    return true;
}

static bool build_locks(struct report *report, struct error *error)
{
    struct profile *profile = report->profile;
    report->tree = &profile->locks;
    flag_functions_in_tree(profile);
    if (!apply_steps(report, error))
        return false;
    contention_build(&report->contention, profile, report->tree, report->query->flat.min_percent);
    report->whole =
        profile->base ? waiting_for_locks(profile->base) : report->contention.total.amount;
    return true;
}

/* Grouping needs no callers, so it works on every profile. */
static void use_rows_as_tree(struct report *report)
{
    const struct profile *profile = report->profile;
    struct tree rows;
    tree_init(&rows);
    for (uint32_t function = 1; function < profile->functions.count; function++) {
        uint32_t node = tree_child(&rows, TREE_ROOT, function);
        tree_node(&rows, node)->self = function_self(profile_function(profile, function));
    }
    tree_finish(&rows);
    replace_tree(report, &rows);
}

static bool build_flat(struct report *report, struct error *error)
{
    const struct query *query = report->query;
    if (count_steps(query, FOLDING_STEPS)) {
        if (!build_tree(report, error))
            return false;
    } else if (count_steps(query, STEP_GROUP)) {
        use_rows_as_tree(report);
        if (!apply_steps(report, error))
            return false;
    }
    report->whole = profile_whole_time(report->profile);
    if (report->tree)
        flat_build_reshaped(&report->flat, report->profile, &query->flat, report->tree,
                            report->shown_as.items);
    else
        flat_build(&report->flat, report->profile, &query->flat);
    return true;
}

bool report_build(struct report *report, struct profile *profile, const struct query *query,
                  struct error *error)
{
    *report = (struct report){.profile = profile, .query = query, .view = query->view};
    enum time_part part = query->view == VIEW_LOCKS ? PART_WAITING : profile->selection.part;
    if (!check_thread(profile, error) || !check_part(profile, part, error))
        return false;
    if (query->for_reading && query->unit == UNIT_TIME && profile->recorded & RECORDED_WAITS &&
        !profile->base && !profile->selection.thread)
        flag_idle_threads(profile);
    if (profile->base)
        report->noise = noise_of(profile);
    if (query->view == (VIEW_TREE | VIEW_FLAT))
        report->view = profile_has_tree(profile) ? VIEW_TREE : VIEW_FLAT;
    if (query->view & (VIEW_SOURCE | VIEW_PROCESSES))
        report->view = VIEW_FLAT;
    if (query->view == VIEW_SOURCE && query->unit != UNIT_TIME)
        return build_tree(report, error);
    if (report->view == VIEW_LOCKS)
        return build_locks(report, error);
    if (report->view == VIEW_FLAT)
        return build_flat(report, error);
    if (callers_are_known(profile) && !profile_has_tree(profile) && arcs_suffice(query) &&
        !query->by_thread)
        return build_graph_of_arcs(report, error);
    if (!build_tree(report, error))
        return false;
    if (query->view == VIEW_GRAPH)
        return build_graph(report, error);
    return query->view != VIEW_CLASSES || build_classes(report, error);
}

void report_free(struct report *report)
{
    flat_free(&report->flat);
    graph_free(&report->graph);
    classes_free(&report->classes);
    contention_free(&report->contention);
    free(report->shown_as.items);
    tree_free(&report->own_tree);
}

bool report_weighs_time(const struct report *report)
{
    return report->query->unit == UNIT_TIME && report->view != VIEW_CLASSES;
}

bool report_shows_noise(const struct report *report)
{
    return report->profile->base && report_weighs_time(report) && report->view != VIEW_LOCKS;
}

struct weight report_total(const struct report *report)
{
    if (report->view == VIEW_LOCKS)
        return report->contention.total;
    if (report->graph.only_self)
        return (struct weight){.amount = report->profile->total_time};
    return tree_node(report->tree, TREE_ROOT)->total;
}

int64_t report_calls(const struct report *report, uint32_t node)
{
    const struct tree *tree = report->tree;
    uint32_t parent = tree_node(tree, node)->parent;
    bool is_edge = report->subject && report->subject->kind == STEP_OUTGOING &&
                   parent != TREE_ROOT && tree_node(tree, parent)->parent == TREE_ROOT;
    if (report->has_exact_levels && tree_node(tree, parent)->parent == TREE_ROOT)
        return tree_node(tree, node)->calls;
    return is_edge ? tree_node(tree, node)->calls : tree_merged_calls(tree, node);
}
