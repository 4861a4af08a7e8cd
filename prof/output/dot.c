/* Graphviz's language. */
#include "output/output.h"

#include "base/number.h"
#include "base/text.h"
#include "output/style.h"

#include <math.h>

enum { NAME_ROOM = 60, NAME_SIZE_LIMIT = 2000 };

/* In a label, a backslash starts an escape and an ampersand an entity. */
static void write_name(const struct report *report, const struct output *output, uint32_t function)
{
    char *safe = printable(name_within(report, output, function, NAME_ROOM));
    for (const char *next = safe; *next && next - safe < NAME_SIZE_LIMIT;) {
        size_t size = character_size(next);
        if (*next == '"' || *next == '\\')
            fputc('\\', output->stream);
        fwrite(next, 1, size, output->stream);
        if (*next == '&')
            fputs("amp;", output->stream);
        next += size;
    }
    free(safe);
}

static double share_of(const struct report *report, struct weight weight)
{
    return fmin(1, fabs(percent_of(weight.amount, report->whole)) / 100);
}

static void write_calls(const struct report *report, FILE *out, bool counted, int64_t calls,
                        bool incomplete)
{
    if (counted)
        fprintf(out, "\\n%s call%s", label_calls(report, true, calls, incomplete).text,
                calls == 1 ? "" : "s");
}

static void write_node(const struct report *report, const struct output *output, size_t number,
                       const struct graph_node *node)
{
    FILE *out = output->stream;
    fprintf(out, "  n%zu [label=\"", number);
    write_name(report, output, node->function);
    bool only_self = report->graph.only_self;
    fprintf(out, "\\n%s%s (%s)", only_self ? "self " : "",
            label_amount(report, node->total.amount).text,
            label_percent(report, node->total.amount).text);
    if (!only_self)
        fprintf(out, ", self %s", label_amount(report, node->self.amount).text);
    write_calls(report, out, node->counted, node->calls, node->incomplete);
    fprintf(out, "\", fillcolor=\"0.05 %.2f 1.0\"];\n",
            0.03 + 0.7 * sqrt(share_of(report, node->self)));
}

static void write_edge(const struct report *report, FILE *out, const struct graph_edge *edge)
{
    fprintf(out, "  n%u -> n%u [label=\"", edge->caller, edge->callee);
    if (graph_edge_has_total(&report->graph, edge))
        fputs(label_amount(report, edge->total.amount).text, out);
    else if (edge->recursive)
        fputs("recursive", out);
    write_calls(report, out, edge->counted, edge->calls, edge->incomplete);
    fprintf(out, "\", penwidth=%.1f%s];\n", 1 + 4 * share_of(report, edge->total),
            edge->recursive ? ", style=dashed" : "");
}

static void write_graph(const struct report *report, const struct output *output)
{
    const struct graph *graph = &report->graph;
    for (size_t i = 0; i < graph->nodes.count; i++)
        write_node(report, output, i, &graph->nodes.items[i]);
    for (size_t i = 0; i < graph->edges.count; i++)
        write_edge(report, output->stream, &graph->edges.items[i]);
}

static void write_tree(const struct report *report, const struct output *output)
{
    const struct tree *tree = report->tree;
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        write_node(report, output, number,
                   &(struct graph_node){node->function, node->counted, true,
                                        report_calls(report, number), node->self, node->total,
                                        node->calls_incomplete});
        if (node->parent == TREE_ROOT)
            continue;
        uint32_t caller = tree->inverted ? number : node->parent;
        uint32_t callee = tree->inverted ? node->parent : number;
        write_edge(report, output->stream,
                   &(struct graph_edge){caller, callee, node->counted, node->moved, node->calls,
                                        node->total, node->calls_incomplete});
    }
}

bool write_dot(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    fputs("digraph profile {\n"
          "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];\n"
          "  edge [fontname=Helvetica, fontsize=10, color=gray40];\n",
          output->stream);
    if (report->view == VIEW_GRAPH)
        write_graph(report, output);
    else
        write_tree(report, output);
    fputs("}\n", output->stream);
    return true;
}
