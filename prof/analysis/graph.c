#include "analysis/graph.h"

#include "base/map.h"
#include "base/number.h"
#include "model/walk.h"

/* Until the end, nodes are indexed by function, and so are the ends of edges. */
static void add_edge(struct graph *graph, struct map *edges, uint32_t caller,
                     const struct node *callee, bool outermost)
{
    uint32_t *item = map_at(edges, caller, callee->function);
    if (!*item) {
        *LIST_APPEND(&graph->edges) =
            (struct graph_edge){.caller = caller, .callee = callee->function};
        *item = (uint32_t)graph->edges.count;
    }
    struct graph_edge *edge = &graph->edges.items[*item - 1];
    edge->counted |= callee->counted;
    edge->calls += callee->calls;
    edge->recursive |= !outermost;
    if (outermost)
        weight_add(&edge->total, callee->total);
}

static void sum_tree(struct graph *graph, struct graph_node *by_function, const struct tree *tree)
{
    bool *outermost = tree_outermost_nodes(tree);
    struct map edges = {0};
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *from = tree_node(tree, number);
        struct graph_node *node = &by_function[from->function];
        node->function = from->function;
        node->counted |= from->counted;
        node->calls += from->calls;
        weight_add(&node->self, from->self);
        if (outermost[number])
            weight_add(&node->total, from->total);
        if (from->parent != TREE_ROOT)
            add_edge(graph, &edges, tree_node(tree, from->parent)->function, from,
                     outermost[number]);
    }
    map_free(&edges);
    free(outermost);
}

static bool is_heavy(struct weight weight, uint64_t amount)
{
    return magnitude(weight.amount) >= amount;
}

/* Flags the functions that the remaining edges touch. */
static void keep_edges(struct graph *graph, const struct graph_node *by_function, uint64_t amount,
                       bool *touched)
{
    size_t kept = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        struct graph_edge edge = graph->edges.items[i];
        const struct graph_node *caller = &by_function[edge.caller];
        const struct graph_node *callee = &by_function[edge.callee];
        bool heavy = edge.recursive
                         ? is_heavy(caller->total, amount) && is_heavy(callee->total, amount)
                         : is_heavy(edge.total, amount);
        if (!heavy || !(caller->in_focus || callee->in_focus))
            continue;
        touched[edge.caller] = touched[edge.callee] = true;
        graph->edges.items[kept++] = edge;
    }
    graph->edges.count = kept;
}

static int compare_nodes(const void *left_item, const void *right_item)
{
    const struct graph_node *left = left_item;
    const struct graph_node *right = right_item;
    int order = COMPARE(magnitude(right->total.amount), magnitude(left->total.amount));
    if (!order)
        order = COMPARE(right->calls, left->calls);
    return order ? order : COMPARE(left->function, right->function);
}

static int compare_edges(const void *left_item, const void *right_item)
{
    const struct graph_edge *left = left_item;
    const struct graph_edge *right = right_item;
    int order = COMPARE(magnitude(right->total.amount), magnitude(left->total.amount));
    if (!order)
        order = COMPARE(right->calls, left->calls);
    if (!order)
        order = COMPARE(left->caller, right->caller);
    return order ? order : COMPARE(left->callee, right->callee);
}

static void put_in_order(struct graph *graph, uint32_t function_bound)
{
    LIST_SORT(&graph->nodes, compare_nodes);
    uint32_t *indices = allocate(function_bound, sizeof *indices);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        indices[graph->nodes.items[i].function] = i;
    for (size_t i = 0; i < graph->edges.count; i++) {
        graph->edges.items[i].caller = indices[graph->edges.items[i].caller];
        graph->edges.items[i].callee = indices[graph->edges.items[i].callee];
    }
    free(indices);
    LIST_SORT(&graph->edges, compare_edges);
}

/* Takes over `by_function`, whose focus is set. */
static void select_parts(struct graph *graph, struct graph_node *by_function, uint32_t bound,
                         uint64_t amount)
{
    bool *touched = allocate(bound, sizeof *touched);
    keep_edges(graph, by_function, amount, touched);
    for (uint32_t function = 1; function < bound; function++) {
        const struct graph_node *node = &by_function[function];
        if (touched[function] ||
            (node->function && node->in_focus && is_heavy(node->total, amount)))
            *LIST_APPEND(&graph->nodes) = *node;
    }
    free(touched);
    free(by_function);
    put_in_order(graph, bound);
}

void graph_build(struct graph *graph, const struct tree *tree, const bool *focus, uint64_t amount)
{
    *graph = (struct graph){0};
    uint32_t bound = tree_function_bound(tree);
    struct graph_node *by_function = allocate(bound, sizeof *by_function);
    sum_tree(graph, by_function, tree);
    for (uint32_t function = 1; function < bound; function++)
        by_function[function].in_focus = !focus || focus[function];
    select_parts(graph, by_function, bound, amount);
}

static struct graph_node node_of_row(const struct profile *profile, uint32_t number)
{
    const struct function *function = profile_function(profile, number);
    return (struct graph_node){.function = number,
                               .counted = function_is(function, FUNCTION_COUNTED),
                               .calls = function->calls,
                               .self = function_self(function),
                               .total = function_self(function)};
}

static void build_from_arcs(struct graph *graph, const struct profile *profile, const bool *focus,
                            uint64_t amount)
{
    *graph = (struct graph){.only_self = true};
    uint32_t bound = (uint32_t)profile->functions.count;
    bool *active = allocate(bound, sizeof *active);
    for (size_t i = 0; i < profile->arcs.count; i++) {
        const struct arc *arc = &profile->arcs.items[i];
        if (!arc->calls)
            continue;
        active[arc->caller] = active[arc->callee] = true;
        *LIST_APPEND(&graph->edges) =
            (struct graph_edge){arc->caller, arc->callee, .counted = true,
                                .recursive = arc->caller == arc->callee, .calls = arc->calls};
    }
    struct graph_node *by_function = allocate(bound, sizeof *by_function);
    for (uint32_t function = 1; function < bound; function++) {
        struct graph_node *node = &by_function[function];
        *node = node_of_row(profile, function);
        node->in_focus = (active[function] || node->self.amount) && is_heavy(node->self, amount) &&
                         (!focus || focus[function]);
    }
    free(active);
    select_parts(graph, by_function, bound, 0);
}

void graph_of_profile(struct graph *graph, const struct profile *profile, const bool *focus,
                      uint64_t amount)
{
    if (profile_has_arcs(profile))
        build_from_arcs(graph, profile, focus, amount);
    else
        graph_build(graph, &profile->tree, focus, amount);
}

void graph_free(struct graph *graph)
{
    free(graph->nodes.items);
    free(graph->edges.items);
    *graph = (struct graph){0};
}
