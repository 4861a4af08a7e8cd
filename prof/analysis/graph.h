/* The call graph: one node for each function. */
#ifndef PROF_ANALYSIS_GRAPH_H
#define PROF_ANALYSIS_GRAPH_H

#include "analysis/callers.h"

/* Totals count a function's outermost occurrences only. So recursion is not counted twice, and the
 * totals of the edges into a node add up to no more than the node's. */
struct graph_node {
    uint32_t function;
    bool counted;
    bool in_focus; /* if not, it is shown only as a neighbour */
    int64_t calls;
    struct weight self;
    struct weight total;
    bool incomplete; /* there were calls besides `calls` */
};

struct graph_edge {
    uint32_t caller; /* index in graph.nodes */
    uint32_t callee;
    bool counted;
    bool recursive; /* some of its calls found the callee already running */
    int64_t calls;
    struct weight total;
    bool incomplete;
};

/* Both lists have the heaviest first. */
struct graph {
    LIST(struct graph_node) nodes;
    LIST(struct graph_edge) edges;
    bool only_self; /* time along calls is unknown: a node's total is its self time; an edge has
                       none */
};

/* With `callers`, the calls are those and not the tree's. With `focus`, a flag for each function,
 * only those functions, their edges and their neighbours. Nodes and edges lighter than `amount` are
 * left out. */
void graph_build(struct graph *graph, const struct tree *tree, const struct callers *callers,
                 const bool *focus, uint64_t amount);

/* The same for the profile's tree and call sites. Without a tree, `amount` chooses nodes by their
 * self time, and their neighbours stay. */
void graph_of_profile(struct graph *graph, const struct profile *profile, const bool *focus,
                      uint64_t amount);

/* Whether the edge's total says anything. */
static inline bool graph_edge_has_total(const struct graph *graph, const struct graph_edge *edge)
{
    return !graph->only_self && (!edge->recursive || edge->total.amount);
}

void graph_free(struct graph *graph);

#endif
