/* Each function, then its callers and its callees. */
#include "output/text.h"

#include "output/table.h"

/* A node's edges on one side, as lists of an index + 1. */
struct edge_lists {
    uint32_t *first; /* by node */
    uint32_t *next;  /* by edge */
    bool incoming;
};

static struct edge_lists list_edges(const struct graph *graph, bool incoming)
{
    struct edge_lists lists = {allocate(graph->nodes.count, sizeof(uint32_t)),
                               allocate(graph->edges.count, sizeof(uint32_t)), incoming};
    for (uint32_t item = (uint32_t)graph->edges.count; item; item--) {
        const struct graph_edge *edge = &graph->edges.items[item - 1];
        uint32_t *first = &lists.first[incoming ? edge->callee : edge->caller];
        lists.next[item - 1] = *first;
        *first = item;
    }
    return lists;
}

static struct figures node_figures(const struct report *report, const struct graph_node *node)
{
    return (struct figures){node->total, node->self, true, true,
                            label_calls(report, node->counted, node->calls, node->incomplete)};
}

static struct figures edge_figures(const struct report *report, const struct graph_edge *edge)
{
    return (struct figures){.total = edge->total,
                            .has_total = graph_edge_has_total(&report->graph, edge),
                            .calls =
                                label_calls(report, edge->counted, edge->calls, edge->incomplete)};
}

static void write_edges(const struct table *table, const struct edge_lists *lists, size_t node)
{
    const struct graph *graph = &table->report->graph;
    const struct output *output = table->output;
    for (uint32_t item = lists->first[node]; item; item = lists->next[item - 1]) {
        const struct graph_edge *edge = &graph->edges.items[item - 1];
        struct figures figures = edge_figures(table->report, edge);
        int column = table_write_figures(table, &figures);
        column += fprintf(output->stream, lists->incoming ? "  <- " : "  -> ");
        uint32_t other = lists->incoming ? edge->caller : edge->callee;
        write_function_name(table->report, output, graph->nodes.items[other].function, column);
        fputs(edge->recursive ? "  [recursive]\n" : "\n", output->stream);
    }
}

static void fit_columns(struct table *table)
{
    const struct graph *graph = &table->report->graph;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        struct figures figures = node_figures(table->report, &graph->nodes.items[i]);
        table_fit(table, &figures);
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        struct figures figures = edge_figures(table->report, &graph->edges.items[i]);
        table_fit(table, &figures);
    }
}

void write_graph_text(const struct report *report, const struct output *output)
{
    const struct graph *graph = &report->graph;
    struct table table;
    table_start(&table, report, output);
    fit_columns(&table);
    table_write_heading(&table);
    struct edge_lists sides[] = {list_edges(graph, true), list_edges(graph, false)};
    const char *gap = "";
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct graph_node *node = &graph->nodes.items[i];
        if (!node->in_focus)
            continue;
        fputs(gap, output->stream);
        gap = "\n";
        struct figures figures = node_figures(report, node);
        int column = table_write_figures(&table, &figures);
        set_colour(output, COLOUR_STRONG);
        write_function_name(report, output, node->function, column);
        set_colour(output, COLOUR_PLAIN);
        fprintf(output->stream, "%s\n", note_on_weight(report, node->total));
        for (size_t side = 0; side < COUNT_OF(sides); side++)
            write_edges(&table, &sides[side], i);
    }
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        free(sides[side].first);
        free(sides[side].next);
    }
}
