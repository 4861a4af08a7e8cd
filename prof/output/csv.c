#include "output/output.h"

#include "base/csv.h"
#include "base/json.h"
#include "base/number.h"
#include "model/walk.h"

#include <inttypes.h>

static void put_text(FILE *out, const char *text)
{
    fputc(',', out);
    csv_write_field(out, text);
}

static void put_number(FILE *out, bool known, int64_t number)
{
    fputc(',', out);
    if (known)
        fprintf(out, "%" PRId64, number);
}

static void put_seconds(FILE *out, int64_t time)
{
    fputc(',', out);
    json_write_seconds(out, time);
}

/* The parts of a time come last in a line, where the run recorded them. */
static void end_heading(FILE *out, const struct profile *profile, const char *prefix)
{
    if (profile->recorded & PROF_RECORDED_STACKS)
        fprintf(out, ",%skernel_seconds", prefix);
    if (profile->recorded & RECORDED_WAITS)
        fprintf(out, ",%swaiting_seconds", prefix);
    fputc('\n', out);
}

static void end_line(FILE *out, const struct profile *profile, int64_t kernel, int64_t waiting)
{
    if (profile->recorded & PROF_RECORDED_STACKS)
        put_seconds(out, kernel);
    if (profile->recorded & RECORDED_WAITS)
        put_seconds(out, waiting);
    fputc('\n', out);
}

static void write_flat(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    const struct profile *profile = report->profile;
    int64_t whole = profile_whole_time(profile);
    if (!output->no_heading) {
        fputs("name,seconds,calls,percent,file,line,module,address", out);
        end_heading(out, profile, "");
    }
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        const struct function *function = profile_function(profile, row->function);
        csv_write_field(out, row->name);
        put_seconds(out, row->time.amount);
        put_number(out, row->counted && !row->incomplete, row->calls);
        fprintf(out, ",%.2f", percent_of(row->time.amount, whole));
        put_text(out, function->key.file);
        put_number(out, function->line != 0, function->line);
        put_text(out, profile_module(profile, function->module)->path);
        fputc(',', out);
        if (function_is(function, FUNCTION_HAS_ADDRESS))
            fprintf(out, "0x%" PRIx64, function->address);
        end_line(out, profile, row->time.kernel, row->time.waiting);
    }
}

static void write_heading(const struct report *report, const struct output *output,
                          const char *columns, const char *allocation_columns)
{
    if (output->no_heading)
        return;
    fprintf(output->stream, "%s%s", columns,
            report->tree->unit == UNIT_TIME ? "" : allocation_columns);
    if (report->view == VIEW_CLASSES)
        fputc('\n', output->stream);
    else
        end_heading(output->stream, report->profile, report->view == VIEW_GRAPH ? "total_" : "");
}

static void put_allocations(FILE *out, const struct tree *tree, struct weight weight)
{
    if (tree->unit == UNIT_TIME)
        return;
    put_number(out, true, weight.amount);
    put_number(out, true, weight.count);
}

static void write_tree(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    const struct tree *tree = report->tree;
    write_heading(report, output, "name,id,parent,depth,calls,total_seconds,self_seconds,moved",
                  ",total_bytes,total_allocations,self_bytes,self_allocations");
    struct walk walk;
    for (walk_start(&walk, tree, WALK_HEAVIEST_FIRST); walk_next(&walk);) {
        if (walk.leaving)
            continue;
        const struct node *node = tree_node(tree, walk.node);
        csv_write_field(out, profile_demangled_name(report->profile, node->function));
        put_number(out, true, walk.node);
        put_number(out, node->parent != TREE_ROOT, node->parent);
        put_number(out, true, walk.depth);
        put_number(out, node->counted && !node->calls_incomplete, report_calls(report, walk.node));
        put_seconds(out, weight_time(tree, node->total));
        put_seconds(out, weight_time(tree, node->self));
        put_number(out, true, node->moved);
        put_allocations(out, tree, node->total);
        put_allocations(out, tree, node->self);
        end_line(out, report->profile, node->self.kernel, node->self.waiting);
    }
    walk_free(&walk);
}

static void write_graph(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    const struct graph_node *nodes = report->graph.nodes.items;
    write_heading(report, output, "caller,callee,calls,total_seconds",
                  ",total_bytes,total_allocations");
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        csv_write_field(out, profile_demangled_name(report->profile, nodes[edge->caller].function));
        put_text(out, profile_demangled_name(report->profile, nodes[edge->callee].function));
        put_number(out, edge->counted && !edge->incomplete, edge->calls);
        if (report->graph.only_self)
            fputc(',', out);
        else
            put_seconds(out, weight_time(report->tree, edge->total));
        put_allocations(out, report->tree, edge->total);
        end_line(out, report->profile, edge->total.kernel, edge->total.waiting);
    }
}

static void write_classes(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    bool temporary = report->tree->unit == UNIT_TEMPORARY_BYTES;
    write_heading(report, output, "name,allocations,bytes,live_allocations,live_bytes,peak_bytes",
                  temporary ? ",temporary_allocations,temporary_bytes" : "");
    for (size_t i = 0; i < report->classes.rows.count; i++) {
        const struct class_row *row = &report->classes.rows.items[i];
        csv_write_field(out, row->name);
        put_number(out, true, row->use.allocations);
        put_number(out, true, row->use.bytes);
        put_number(out, true, row->use.live_allocations);
        put_number(out, true, row->use.live_bytes);
        put_number(out, profile_has_peak(report->profile), row->use.peak_bytes);
        if (temporary) {
            put_number(out, true, row->use.temporary_allocations);
            put_number(out, true, row->use.temporary_bytes);
        }
        fputc('\n', out);
    }
}

bool write_csv(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    if (report->view == VIEW_FLAT)
        write_flat(report, output);
    else if (report->view == VIEW_TREE)
        write_tree(report, output);
    else if (report->view == VIEW_GRAPH)
        write_graph(report, output);
    else
        write_classes(report, output);
    return true;
}
