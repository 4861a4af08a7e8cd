#include "lsp/figures.h"

#include "analysis/names.h"
#include "analysis/narrow.h"
#include "analysis/reshape.h"
#include "base/cxx_name.h"
#include "base/demangle.h"
#include "lsp/sources.h"
#include "model/origin.h"

#include <string.h>

struct finder {
    struct profile *profile;
    const char *preferred;
    const string_list *directories;
    struct map known;  /* the profile's name of a file -> index + 1 */
    string_list paths; /* NULL for those that were not found */
};

/* Tries each tail of the name, the longest first. */
static char *find_below(const char *const *directories, size_t count, const char *name)
{
    for (const char *tail = name; tail; tail = strchr(tail + 1, '/'))
        for (size_t i = 0; i < count; i++) {
            char *candidate = format_text("%s/%s", directories[i], tail);
            char *path = realpath(candidate, NULL);
            free(candidate);
            if (path)
                return path;
        }
    return NULL;
}

static const char *find_file(struct finder *finder, const char *name)
{
    uint32_t *item = map_at(&finder->known, (uintptr_t)name, 0);
    if (*item)
        return finder->paths.items[*item - 1];
    bool may_have_moved = *name && !is_system_header(name);
    char *path = may_have_moved ? find_below(&finder->preferred, !!finder->preferred, name) : NULL;
    if (!path && *name == '/')
        path = realpath(name, NULL);
    if (!path && may_have_moved)
        path = find_below(finder->directories->items, finder->directories->count, name);
    const char *kept = path ? pool_take(&finder->profile->strings, path) : NULL;
    *LIST_APPEND(&finder->paths) = kept;
    *item = (uint32_t)finder->paths.count;
    return kept;
}

static const char *word_of(struct profile *profile, uint32_t function)
{
    const char *name = profile_function(profile, function)->key.name;
    if (!is_mangled(name))
        return name;
    name_parts parts = split_name(function_tidy_name(profile, function));
    struct span word = parts.items[parts.count - 1].word;
    free(parts.items);
    return pool_add_bytes(&profile->strings, word.start, (size_t)word.size);
}

static int compare_places(const char *path, uint32_t line, const char *other, uint32_t other_line)
{
    return path != other ? COMPARE((uintptr_t)path, (uintptr_t)other) : COMPARE(line, other_line);
}

static int compare_definitions(const void *left_item, const void *right_item)
{
    const struct definition *left = left_item;
    const struct definition *right = right_item;
    int order = compare_places(left->path, left->line, right->path, right->line);
    if (!order)
        order = strcmp(left->word, right->word);
    if (!order)
        order = COMPARE(right->cost.total.amount, left->cost.total.amount);
    if (!order)
        order = COMPARE(right->cost.calls, left->cost.calls);
    return order ? order : COMPARE(left->function, right->function);
}

/* One for each function. Its total serves only to choose among instantiations. */
static struct definition *define_functions(struct finder *finder)
{
    struct profile *profile = finder->profile;
    struct definition *all = allocate(profile->functions.count, sizeof *all);
    for (uint32_t node = 1; node < tree_size(&profile->tree); node++)
        weight_add(&all[tree_node(&profile->tree, node)->function].cost.total,
                   tree_node(&profile->tree, node)->total);
    for (uint32_t number = 1; number < profile->functions.count; number++) {
        const struct function *function = profile_function(profile, number);
        const struct module *module = profile_module(profile, function->module);
        struct cost cost = {function_self(function), all[number].cost.total,
                            .calls = function->calls};
        /* Counts are kept for the whole process, so they say nothing of one thread. */
        cost.counted = function_is(function, FUNCTION_COUNTED) && !profile->selection.thread;
        cost.incomplete = function_is(function, FUNCTION_INCOMPLETE);
        all[number] = (struct definition){
            .function = number,
            .ran = cost.calls || cost.self.amount || cost.total.amount,
            .path = function->line ? find_file(finder, function->key.file) : NULL,
            .word = word_of(profile, number),
            .line = function->line,
            .last_line = function->line,
            .lacks_time = module->flags & PROF_MODULE_INSTRUMENTED &&
                          !(module->flags & MODULE_NAMED) && !module->symbol_count,
            .cost = cost,
        };
    }
    return all;
}

static void list_definitions(struct figures *figures, struct finder *finder)
{
    size_t count = figures->profile.functions.count;
    struct definition *all = define_functions(finder);
    qsort(all + 1, count - 1, sizeof *all, compare_definitions);
    figures->numbers = allocate(count, sizeof *figures->numbers);
    struct definition *last = LIST_APPEND(&figures->definitions);
    for (const struct definition *one = all + 1; one < all + count; one++) {
        if (function_is(profile_function(&figures->profile, one->function), FUNCTION_MARK))
            continue;
        if (one->path && one->path == last->path && one->line == last->line &&
            one->word == last->word) {
            last->ran += one->ran;
            last->cost.calls += one->cost.calls;
            last->cost.incomplete |= one->cost.incomplete;
            weight_add(&last->cost.self, one->cost.self);
        } else {
            last = LIST_APPEND(&figures->definitions);
            *last = *one;
        }
        last->cost.total = last->cost.self;
        figures->numbers[one->function] = (uint32_t)figures->definitions.count - 1;
    }
    free(all);
}

static struct definition *definition_to_fill(struct figures *figures, uint32_t function)
{
    return &figures->definitions.items[figures->numbers[function]];
}

static void add_bytes(struct figures *figures)
{
    struct tree tree;
    weigh_by_allocations(&tree, figures->report.tree, UNIT_BYTES);
    struct graph graph;
    graph_build(&graph, &tree, NULL, NULL, 1);
    for (size_t i = 0; i < graph.nodes.count; i++)
        definition_to_fill(figures, graph.nodes.items[i].function)->cost.bytes =
            graph.nodes.items[i].total.amount;
    graph_free(&graph);
    tree_free(&tree);
}

/* Instantiations may call each other, so their totals are found anew and not added up. */
static void add_graph(struct figures *figures)
{
    struct profile *profile = &figures->profile;
    struct report *report = &figures->report;
    uint32_t *map = allocate(profile->functions.count, sizeof *map);
    for (uint32_t function = 1; function < profile->functions.count; function++)
        map[function] = definition_of(figures, function)->function;
    reshape_by_map(report, map);
    free(map);
    struct callers callers = {0};
    bool is_exact = report_find_callers(report, 0, &callers);
    graph_build(&report->graph, report->tree, is_exact ? &callers : NULL, NULL, 0);
    callers_free(&callers);
    const struct graph_node *nodes = report->graph.nodes.items;
    for (size_t i = 0; i < report->graph.nodes.count; i++)
        definition_to_fill(figures, nodes[i].function)->cost.total = nodes[i].total;
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        struct definition *caller = definition_to_fill(figures, nodes[edge->caller].function);
        struct definition *callee = definition_to_fill(figures, nodes[edge->callee].function);
        *LIST_APPEND(&caller->callees) = edge;
        *LIST_APPEND(&callee->callers) = edge;
    }
    if (profile->recorded & PROF_RECORDED_ALLOCATIONS)
        add_bytes(figures);
}

static int compare_lines(const void *left_item, const void *right_item)
{
    const struct placed_line *left = left_item;
    const struct placed_line *right = right_item;
    return compare_places(left->path, left->line->key.number, right->path, right->line->key.number);
}

static void list_lines(struct figures *figures, struct finder *finder)
{
    for (size_t i = 0; i < figures->profile.lines.count; i++) {
        const struct source_line *line = &figures->profile.lines.items[i];
        const char *path = line->key.number ? find_file(finder, line->key.file) : NULL;
        if (!path)
            continue;
        *LIST_APPEND(&figures->lines) = (struct placed_line){path, line};
        struct definition *holder = definition_to_fill(figures, line->key.function);
        if (holder->path == path && holder->last_line < line->key.number)
            holder->last_line = line->key.number;
    }
    LIST_SORT(&figures->lines, compare_lines);
}

/* A file that has been rebuilt since, or is gone, was built before the run. */
static void find_build_times(struct figures *figures)
{
    const struct profile *profile = &figures->profile;
    int64_t start = (int64_t)profile->processes.items[0].start;
    figures->build_times = allocate(profile->modules.count, sizeof *figures->build_times);
    for (uint32_t module = 0; module < profile->modules.count; module++) {
        int64_t time = module ? modification_time(profile_module(profile, module)->path) : 0;
        figures->build_times[module] = time && time < start ? time : start;
    }
}

void figures_build(struct figures *figures, const char *preferred, const string_list *directories)
{
    struct profile *profile = &figures->profile;
    figures->query = (struct query){.view = VIEW_TREE | VIEW_FLAT, .flat.rule = RULE_SELF};
    struct error error;
    if (!report_build(&figures->report, profile, &figures->query, &error))
        print_error("%s", error.text);
    struct finder finder = {profile, preferred, .directories = directories};
    list_definitions(figures, &finder);
    if (figures->report.tree)
        add_graph(figures);
    list_lines(figures, &finder);
    find_build_times(figures);
    map_free(&finder.known);
    free((void *)finder.paths.items);
}

void figures_free(struct figures *figures)
{
    for (size_t i = 0; i < figures->definitions.count; i++) {
        free((void *)figures->definitions.items[i].callers.items);
        free((void *)figures->definitions.items[i].callees.items);
    }
    free(figures->definitions.items);
    free(figures->lines.items);
    free(figures->numbers);
    free(figures->build_times);
    report_free(&figures->report);
    profile_free(&figures->profile);
}

/* How many of the definitions, or else of the lines, come before a place. */
static size_t count_before(const struct figures *figures, bool of_definitions, const char *path,
                           uint32_t line)
{
    size_t low = 0;
    size_t high = of_definitions ? figures->definitions.count : figures->lines.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = of_definitions
                        ? compare_places(figures->definitions.items[middle].path,
                                         figures->definitions.items[middle].line, path, line)
                        : compare_places(figures->lines.items[middle].path,
                                         figures->lines.items[middle].line->key.number, path, line);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct slice find_slice(const struct figures *figures, bool of_definitions, const char *path,
                               uint32_t first, uint32_t last)
{
    return (struct slice){count_before(figures, of_definitions, path, first),
                          count_before(figures, of_definitions, path, last + (last < UINT32_MAX))};
}

struct slice definitions_within(const struct figures *figures, const char *path, uint32_t first,
                                uint32_t last)
{
    return find_slice(figures, true, path, first, last);
}

struct slice lines_within(const struct figures *figures, const char *path, uint32_t first,
                          uint32_t last)
{
    return find_slice(figures, false, path, first, last);
}

const struct definition *edge_end(const struct figures *figures, const struct graph_edge *edge,
                                  bool caller)
{
    const struct graph_node *nodes = figures->report.graph.nodes.items;
    return definition_of(figures, nodes[caller ? edge->caller : edge->callee].function);
}

struct cost cost_of_edge(const struct graph_edge *edge)
{
    return (struct cost){.total = edge->total,
                         .calls = edge->calls,
                         .counted = edge->counted,
                         .incomplete = edge->incomplete};
}

struct cost cost_of_lines(const struct figures *figures, struct slice lines)
{
    struct source_line sum = {0};
    for (size_t i = lines.first; i < lines.end; i++)
        line_add(&sum, figures->lines.items[i].line);
    return (struct cost){sum.self,
                         sum.total,
                         sum.total_heap.bytes,
                         sum.calls,
                         sum.counted && sum.calls,
                         sum.calls_incomplete};
}

int64_t build_time_of(const struct figures *figures, uint32_t function)
{
    return figures->build_times[profile_function(&figures->profile, function)->module];
}
