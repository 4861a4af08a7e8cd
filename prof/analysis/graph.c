#include "analysis/graph.h"

#include "base/map.h"
#include "base/number.h"
#include "model/walk.h"

/* Until the end, nodes are indexed by function, and so are the ends of edges. */
struct sums {
    struct graph *graph;
    struct graph_node *nodes;
    uint32_t bound;
    struct map edges;
};

static struct graph_edge *edge_between(struct sums *sums, uint32_t caller, uint32_t callee)
{
    uint32_t *item = map_at(&sums->edges, caller, callee);
    if (!*item) {
        *LIST_APPEND(&sums->graph->edges) = (struct graph_edge){.caller = caller, .callee = callee};
        *item = (uint32_t)sums->graph->edges.count;
    }
    return &sums->graph->edges.items[*item - 1];
}

static void sum_tree(struct sums *sums, const struct tree *tree, bool with_calls)
{
    bool *outermost = tree_outermost_nodes(tree);
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *from = tree_node(tree, number);
        struct graph_node *node = &sums->nodes[from->function];
        node->function = from->function;
        weight_add(&node->self, from->self);
        if (outermost[number])
            weight_add(&node->total, from->total);
        if (with_calls) {
            node->counted |= from->counted;
            node->incomplete |= from->calls_incomplete;
            node->calls += from->calls;
        }
        if (from->parent == TREE_ROOT)
            continue;
        struct graph_edge *edge =
            edge_between(sums, tree_node(tree, from->parent)->function, from->function);
        edge->recursive |= !outermost[number];
        if (outermost[number])
            weight_add(&edge->total, from->total);
        if (with_calls) {
            edge->counted |= from->counted;
            edge->incomplete |= from->calls_incomplete;
            edge->calls += from->calls;
        }
    }
    free(outermost);
}

static void add_callers(struct sums *sums, const struct callers *callers)
{
    for (size_t i = 0; i < callers->edges.count; i++) {
        const struct call_edge *from = &callers->edges.items[i];
        if (!callers_find(callers, from->caller, from->callee))
            continue;
        if (!from->caller) {
            struct graph_node *node = &sums->nodes[from->callee];
            node->counted = true;
            node->incomplete = from->incomplete;
            node->calls = from->calls;
            continue;
        }
        sums->nodes[from->caller].function = from->caller;
        sums->nodes[from->callee].function = from->callee;
        struct graph_edge *edge = edge_between(sums, from->caller, from->callee);
        edge->counted = true;
        edge->incomplete = from->incomplete;
        edge->calls = from->calls;
        edge->recursive |= from->caller == from->callee;
    }
}

static struct sums start_sums(struct graph *graph, uint32_t bound, const struct callers *callers)
{
    for (size_t i = 0; callers && i < callers->edges.count; i++) {
        const struct call_edge *edge = &callers->edges.items[i];
        uint32_t greater = edge->caller > edge->callee ? edge->caller : edge->callee;
        bound = greater < bound ? bound : greater + 1;
    }
    *graph = (struct graph){0};
    struct sums sums = {graph, allocate(bound, sizeof *sums.nodes), bound, {{0}, {0}}};
    if (callers)
        add_callers(&sums, callers);
    return sums;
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

static int compare_weights(struct weight left, struct weight right)
{
    int order = COMPARE(magnitude(weight_rank(right)), magnitude(weight_rank(left)));
    return order ? order : COMPARE(magnitude(right.amount), magnitude(left.amount));
}

static int compare_nodes(const void *left_item, const void *right_item)
{
    const struct graph_node *left = left_item;
    const struct graph_node *right = right_item;
    int order = compare_weights(left->total, right->total);
    if (!order)
        order = COMPARE(right->calls, left->calls);
    return order ? order : COMPARE(left->function, right->function);
}

static int compare_edges(const void *left_item, const void *right_item)
{
    const struct graph_edge *left = left_item;
    const struct graph_edge *right = right_item;
    int order = compare_weights(left->total, right->total);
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

/* Frees the sums, whose focus is set. */
static void select_parts(struct sums *sums, uint64_t amount)
{
    struct graph *graph = sums->graph;
    bool *touched = allocate(sums->bound, sizeof *touched);
    keep_edges(graph, sums->nodes, amount, touched);
    for (uint32_t function = 1; function < sums->bound; function++) {
        const struct graph_node *node = &sums->nodes[function];
        if (touched[function] ||
            (node->function && node->in_focus && is_heavy(node->total, amount)))
            *LIST_APPEND(&graph->nodes) = *node;
    }
    free(touched);
    free(sums->nodes);
    map_free(&sums->edges);
    put_in_order(graph, sums->bound);
}

void graph_build(struct graph *graph, const struct tree *tree, const struct callers *callers,
                 const bool *focus, uint64_t amount)
{
    struct sums sums = start_sums(graph, tree_function_bound(tree), callers);
    sum_tree(&sums, tree, !callers);
    for (uint32_t function = 1; function < sums.bound; function++)
        sums.nodes[function].in_focus = !focus || focus[function];
    select_parts(&sums, amount);
}

static void build_without_tree(struct graph *graph, const struct profile *profile,
                               const struct callers *callers, const bool *focus, uint64_t amount)
{
    struct sums sums = start_sums(graph, (uint32_t)profile->functions.count, callers);
    graph->only_self = true;
    for (uint32_t number = 1; number < sums.bound; number++) {
        const struct function *function = profile_function(profile, number);
        struct graph_node *node = &sums.nodes[number];
        node->self = node->total = function_self(function);
        node->counted = function_is(function, FUNCTION_COUNTED);
        node->calls = function->calls;
        node->function = node->self.amount ? number : node->function;
        node->in_focus = is_heavy(node->self, amount) && (!focus || focus[number]);
    }
    select_parts(&sums, 0);
}

void graph_of_profile(struct graph *graph, const struct profile *profile, const bool *focus,
                      uint64_t amount)
{
    if (!callers_are_known(profile)) {
        graph_build(graph, &profile->tree, NULL, focus, amount);
        return;
    }
    struct callers callers;
    callers_build(&callers, profile, &profile->tree, (struct relabelling){0});
    if (profile_has_tree(profile))
        graph_build(graph, &profile->tree, &callers, focus, amount);
    else
        build_without_tree(graph, profile, &callers, focus, amount);
    callers_free(&callers);
}

void graph_free(struct graph *graph)
{
    free(graph->nodes.items);
    free(graph->edges.items);
    *graph = (struct graph){0};
}
