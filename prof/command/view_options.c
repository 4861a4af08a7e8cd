/* The options of the views that are made from the call tree. */
#include "command/extension.h"

#include <errno.h>
#include <string.h>

static bool choose_view(struct request *request, const struct option_entry *option,
                        const char *argument, struct error *error)
{
    struct query *query = &request->query;
    enum view view = (enum view)option->value;
    bool is_final = query->view == VIEW_GRAPH || query->view == VIEW_CLASSES;
    if (is_final && view == VIEW_TREE)
        return true;
    if (is_final && view != query->view)
        return FAIL(error, "--graph and --classes cannot be shown together");
    query->view = view;
    query->focus = argument;
    return true;
}

static bool add_step(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error)
{
    (void)error;
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = (enum step_kind)option->value, .pattern = argument};
    return true;
}

static bool add_depth(struct request *request, const struct option_entry *option,
                      const char *argument, struct error *error)
{
    (void)option;
    char *end;
    errno = 0;
    long long depth = strtoll(argument, &end, 10);
    if (*end || errno || depth < 1 || depth > INT32_MAX)
        return FAIL(error, "'%s' is not a whole number from 1 to %d", argument, INT32_MAX);
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = STEP_DEPTH, .depth = (uint32_t)depth};
    return true;
}

static bool add_min_percent(struct request *request, const struct option_entry *option,
                            const char *argument, struct error *error)
{
    (void)option;
    char *end;
    double percent = strtod(argument, &end);
    if (end == argument || (*end && strcmp(end, "%") != 0) || !(percent >= 0 && percent <= 100))
        return FAIL(error, "'%s' is not a number from 0 to 100", argument);
    request->query.flat.min_percent = percent;
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = STEP_MIN_PERCENT, .percent = percent};
    return true;
}

static bool set_unit(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error)
{
    (void)option;
    if (argument && strcmp(argument, "live") != 0)
        return FAIL(error, "unknown value '%s'; the only one is live", argument);
    request->query.unit = argument ? UNIT_LIVE_BYTES : UNIT_BYTES;
    return true;
}

#define STEP(kind) .apply = add_step, .value = (kind)
#define VIEW(view) .apply = choose_view, .value = (view)

static const struct option_entry view_options[] = {
    {.name = "tree", .help = "the call tree", VIEW(VIEW_TREE)},
    {.name = "outgoing", .argument = "F", .help = "all that F calls, merged", STEP(STEP_OUTGOING)},
    {.name = "backtraces",
     .argument = "F",
     .help = "the callers of F, with the calls and time of F by each path",
     STEP(STEP_BACKTRACES)},
    {.name = "self", .help = "backtraces show self time", OPTION_FLAG(query.self)},
    {.name = "hotspots",
     .help = "self time per function, each with its backtraces",
     STEP(STEP_HOTSPOTS)},
    {.name = "graph",
     .argument = "F",
     true,
     "the call graph, or the callers and callees of F",
     VIEW(VIEW_GRAPH)},
    {.name = "classes",
     .argument = "F",
     true,
     "allocations by type, in all or at and below F",
     VIEW(VIEW_CLASSES)},
    {.name = "alloc",
     "live",
     true,
     "weigh by bytes allocated, or still live (PROFOPTS=alloc)",
     .apply = set_unit},
    {.name = "collapse", .help = "fold recursion", STEP(STEP_COLLAPSE)},
    {.name = "by-thread", .help = "keep the threads apart", OPTION_FLAG(selection.by_thread)},
    {.name = "full-names", .help = "do not shorten C++ names", OPTION_FLAG(output.full_names)},
    {0},
};

static const struct option_entry narrowing_options[] = {
    {.name = "root", .argument = "A/B/C", .help = "only what is below this path", STEP(STEP_ROOT)},
    {.name = "remove",
     .argument = "F",
     .help = "leave out F and all that it calls",
     STEP(STEP_REMOVE)},
    {.name = "thread",
     .argument = "T",
     .help = "only the threads with this number, id or name",
     OPTION_TEXT(selection.thread)},
    {.name = "depth", .argument = "N", .help = "only N levels", .apply = add_depth},
    {.name = "min-percent",
     .argument = "P",
     .help = "leave out what weighs less",
     .apply = add_min_percent},
    {.name = "diff",
     .argument = "BASE",
     .help = "show the difference from another profile",
     OPTION_TEXT(base_path)},
    {0},
};

static const struct output_format formats[] = {
    {"dot", VIEW_GRAPH | VIEW_TREE, VIEW_GRAPH, .spends_tree = true, .write = write_dot},
    {0},
};

PROF_EXTENSION(views, .heading = "Views of a run with PROFOPTS=tree (F is a name or a glob)",
               .rank = 20, .options = view_options);
PROF_EXTENSION(narrowing, .heading = "Narrowing (analyses apply from left to right)", .rank = 30,
               .options = narrowing_options);
PROF_EXTENSION(graphviz, .rank = 45, .outputs = formats);
