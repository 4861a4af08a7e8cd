#include "output/output.h"

#include "base/json.h"
#include "model/walk.h"
#include "output/heap.h"

#include <inttypes.h>

static void put_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ", \"%s\": ", key);
    json_write_string(out, text);
}

static void put_number(FILE *out, const char *key, int64_t number)
{
    fprintf(out, ", \"%s\": %" PRId64, key, number);
}

static void put_seconds(FILE *out, const char *key, int64_t time)
{
    fprintf(out, ", \"%s\": ", key);
    json_write_seconds(out, time);
}

static void put_calls(FILE *out, bool counted, int64_t calls, bool incomplete)
{
    if (counted)
        put_number(out, "calls", calls);
    else
        fputs(", \"calls\": null", out);
    if (counted && incomplete)
        fputs(", \"calls_incomplete\": true", out);
}

/* Writes "PREFIXkernel_seconds" and "PREFIXwaiting_seconds", where the run recorded them. */
static void put_parts(FILE *out, const struct profile *profile, const char *prefix, int64_t kernel,
                      int64_t waiting)
{
    if (profile->recorded & PROF_RECORDED_STACKS) {
        fprintf(out, ", \"%skernel_seconds\": ", prefix);
        json_write_seconds(out, kernel);
    }
    if (profile->recorded & RECORDED_WAITS) {
        fprintf(out, ", \"%swaiting_seconds\": ", prefix);
        json_write_seconds(out, waiting);
    }
}

static void open_item(FILE *out, bool first, const char *key, const char *name)
{
    fprintf(out, "%s\n{\"%s\": ", first ? "" : ",", key);
    json_write_string(out, name);
}

static void put_origin(FILE *out, const struct profile *profile, const struct function *function)
{
    if (*function->key.file)
        put_text(out, "file", function->key.file);
    if (function->line)
        put_number(out, "line", function->line);
    if (function->module)
        put_text(out, "module", profile_module(profile, function->module)->path);
    if (function_is(function, FUNCTION_HAS_ADDRESS))
        fprintf(out, ", \"address\": \"0x%" PRIx64 "\"", function->address);
    if (function_is(function, FUNCTION_STATIC))
        fputs(", \"static\": true", out);
    if (!function->aliases)
        return;
    for (const char *const *alias = function->aliases; *alias; alias++) {
        fputs(alias == function->aliases ? ", \"aliases\": [" : ", ", out);
        json_write_string(out, *alias);
    }
    fputc(']', out);
}

static void put_noise(FILE *out, const struct report *report, struct weight change)
{
    if (!report_shows_noise(report))
        return;
    put_seconds(out, "noise_seconds", noise_bound(&report->noise, change.base, change.amount));
    fprintf(out, ", \"beyond_noise\": %s",
            is_beyond_noise(&report->noise, change) ? "true" : "false");
}

static void write_flat(const struct report *report, FILE *out)
{
    fputs(", \"rows\": [", out);
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        open_item(out, i == 0, "name", row->name);
        put_seconds(out, "seconds", row->time.amount);
        put_parts(out, report->profile, "", row->time.kernel, row->time.waiting);
        put_calls(out, row->counted, row->calls, row->incomplete);
        put_noise(out, report, row->time);
        put_origin(out, report->profile, profile_function(report->profile, row->function));
        fputc('}', out);
    }
    fputs("\n]", out);
}

/* Writes "PREFIX_seconds" and, in a view of allocations, "PREFIX_bytes" and "PREFIX_allocations".
 */
static void put_weight(FILE *out, const struct tree *tree, const char *prefix, struct weight weight)
{
    fprintf(out, ", \"%s_seconds\": ", prefix);
    json_write_seconds(out, weight_time(tree, weight));
    if (tree->unit != UNIT_TIME)
        fprintf(out, ", \"%s_bytes\": %" PRId64 ", \"%s_allocations\": %" PRId64, prefix,
                weight.amount, prefix, weight.count);
}

static void put_total(FILE *out, const struct report *report, struct weight total)
{
    put_weight(out, report->tree, "total", total);
    put_parts(out, report->profile, "total_", total.kernel, total.waiting);
}

/* The parts have the keys of the flat profile, whose figures they are. */
static void put_self(FILE *out, const struct report *report, struct weight self)
{
    put_weight(out, report->tree, "self", self);
    put_parts(out, report->profile, "", self.kernel, self.waiting);
}

static void put_folding(FILE *out, const struct tree *tree, uint32_t node)
{
    const struct folding *folding = &tree->foldings.items[node];
    put_number(out, "recursions", folding->recursions);
    put_number(out, "merged_stacks", folding->merged_stacks);
    if (folding->calls_in)
        put_number(out, "recursive_calls", folding->calls_in);
    if (folding->calls_out)
        put_number(out, "moved_calls", folding->calls_out);
    if (tree_node(tree, node)->moved)
        fputs(", \"moved\": true", out);
}

static void put_nodes(FILE *out, const char *key, const struct report *report)
{
    const struct tree *tree = report->tree;
    fprintf(out, ", \"%s\": [", key);
    struct walk walk;
    for (walk_start(&walk, tree, WALK_HEAVIEST_FIRST); walk_next(&walk);) {
        const struct node *node = tree_node(tree, walk.node);
        if (walk.leaving) {
            fputs("]}", out);
            continue;
        }
        open_item(out, walk.first_child[node->parent] == walk.node, "name",
                  profile_demangled_name(report->profile, node->function));
        put_calls(out, node->counted, report_calls(report, walk.node), node->calls_incomplete);
        put_total(out, report, node->total);
        put_self(out, report, node->self);
        if (node->inlined)
            fputs(", \"inlined\": true", out);
        put_noise(out, report, node->total);
        if (tree->collapsed)
            put_folding(out, tree, walk.node);
        fputs(", \"children\": [", out);
    }
    walk_free(&walk);
    fputs("\n]", out);
}

static void write_tree(const struct report *report, FILE *out)
{
    const struct tree *tree = report->tree;
    if (report->subject)
        put_number(out, "call_sites", (int64_t)report->call_sites);
    if (tree->collapsed)
        put_number(out, "recursions", (int64_t)tree_recursions(tree));
    if (report->stopped_at)
        put_number(out, "cut_at_depth", report->stopped_at);
    put_nodes(out, "roots", report);
}

static void write_locks(const struct report *report, FILE *out)
{
    static const char *const keys[ROLE_COUNT] = {"waiters", "holders"};
    fputs(", \"locks\": [", out);
    for (size_t i = 0; i < report->contention.rows.count; i++) {
        const struct lock_row *row = &report->contention.rows.items[i];
        const char *name = profile_demangled_name(report->profile, row->lock);
        const struct function *lock = profile_function(report->profile, row->lock);
        if (lock_has_name(lock))
            open_item(out, i == 0, "name", name);
        else
            fprintf(out, "%s\n{\"name\": null", i ? "," : "");
        if (!lock_has_name(lock) && !report->profile->base)
            put_text(out, "address", name);
        put_text(out, "kind", lock_kind_name(row->kind));
        put_seconds(out, "waiting_seconds", lock_waiting(row).amount);
        put_origin(out, report->profile, lock);
        struct report part = *report;
        for (int role = 0; role < ROLE_COUNT; role++) {
            part.tree = &row->stacks[role];
            put_nodes(out, keys[role], &part);
        }
        fputc('}', out);
    }
    fputs("\n]", out);
}

static const char *name_of_node(const struct report *report, size_t node)
{
    return profile_demangled_name(report->profile, report->graph.nodes.items[node].function);
}

static void put_graph_total(FILE *out, const struct report *report, struct weight total)
{
    if (report->graph.only_self)
        fputs(", \"total_seconds\": null", out);
    else
        put_total(out, report, total);
}

static void write_graph(const struct report *report, FILE *out)
{
    const struct graph *graph = &report->graph;
    fputs(", \"nodes\": [", out);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct graph_node *node = &graph->nodes.items[i];
        open_item(out, i == 0, "name", name_of_node(report, i));
        put_number(out, "id", (int64_t)i);
        put_calls(out, node->counted, node->calls, node->incomplete);
        put_graph_total(out, report, node->total);
        put_self(out, report, node->self);
        put_noise(out, report, node->total);
        put_origin(out, report->profile, profile_function(report->profile, node->function));
        fputc('}', out);
    }
    fputs("\n], \"edges\": [", out);
    for (size_t i = 0; i < graph->edges.count; i++) {
        const struct graph_edge *edge = &graph->edges.items[i];
        open_item(out, i == 0, "caller", name_of_node(report, edge->caller));
        put_text(out, "callee", name_of_node(report, edge->callee));
        put_number(out, "caller_id", edge->caller);
        put_number(out, "callee_id", edge->callee);
        put_calls(out, edge->counted, edge->calls, edge->incomplete);
        put_graph_total(out, report, edge->total);
        fputs(edge->recursive ? ", \"recursive\": true}" : "}", out);
    }
    fputs("\n]", out);
}

static void write_classes(const struct report *report, FILE *out)
{
    fputs(", \"classes\": [", out);
    for (size_t i = 0; i < report->classes.rows.count; i++) {
        const struct class_row *row = &report->classes.rows.items[i];
        open_item(out, i == 0, "name", row->name);
        put_number(out, "allocations", row->use.allocations);
        put_number(out, "bytes", row->use.bytes);
        put_number(out, "live_allocations", row->use.live_allocations);
        put_number(out, "live_bytes", row->use.live_bytes);
        if (profile_has_peak(report->profile)) {
            put_number(out, "peak_allocations", row->use.peak_allocations);
            put_number(out, "peak_bytes", row->use.peak_bytes);
            put_number(out, "temporary_allocations", row->use.temporary_allocations);
            put_number(out, "temporary_bytes", row->use.temporary_bytes);
        } else {
            fputs(", \"peak_bytes\": null", out);
        }
        fputc('}', out);
    }
    fputs("\n]", out);
}

bool write_json(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    FILE *out = output->stream;
    const struct profile *profile = report->profile;
    bool is_wall = profile->processes.items[0].clock == PROF_CLOCK_WALL;
    fprintf(out, "{\"clock\": \"%s\"", is_wall ? "wall" : "cpu");
    if (report->view == VIEW_FLAT)
        put_seconds(out, "total_seconds", profile->total_time);
    else
        put_total(out, report, report_total(report));
    if (profile->base) {
        put_seconds(out, "base_seconds", profile->base->total_time);
        fprintf(out, ", \"times_comparable\": %s", report->noise.comparable ? "true" : "false");
    }
    if (profile->interval)
        put_seconds(out, "interval_seconds", profile->interval);
    if (!report_weighs_time(report))
        write_heap_members(report, out);
    if (report->view == VIEW_FLAT)
        write_flat(report, out);
    else if (report->view == VIEW_TREE)
        write_tree(report, out);
    else if (report->view == VIEW_LOCKS)
        write_locks(report, out);
    else if (report->view == VIEW_GRAPH)
        write_graph(report, out);
    else
        write_classes(report, out);
    fputs("}\n", out);
    return true;
}
