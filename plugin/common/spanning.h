/* Expresses the flow through each arc of a graph by the flows through a few of them.
 *
 * Where as much enters each vertex as leaves it, the arcs outside a spanning forest determine the
 * rest: each of them closes one cycle, and the flow is a sum of these cycles. */
#ifndef PROF_PLUGIN_SPANNING_H
#define PROF_PLUGIN_SPANNING_H

#include <stdbool.h>
#include <stddef.h>

/* Disjoint sets of the numbers below `count`. Release them with free. */
size_t *prof_sets_create(size_t count);
size_t prof_sets_find(size_t *sets, size_t member);
/* Returns false if the two were in one set already. */
bool prof_sets_join(size_t *sets, size_t first, size_t second);

struct prof_arc {
    size_t tail, head;
    bool in_forest;
};

struct prof_forest;

/* The arcs marked in_forest must form no cycle, and must outlast the forest. */
struct prof_forest *prof_forest_create(const struct prof_arc *arcs, size_t arc_count,
                                       size_t vertex_count);
void prof_forest_destroy(struct prof_forest *forest);

/* `sign` is 1 if the arc runs the same way round the cycle as the arc that closes it, else -1. */
typedef void prof_arc_visitor(void *context, size_t arc, int sign);

/* Visits each arc of the cycle that `closing` closes, itself included. */
void prof_forest_visit_cycle(const struct prof_forest *forest, size_t closing,
                             prof_arc_visitor *visit, void *context);

#endif
