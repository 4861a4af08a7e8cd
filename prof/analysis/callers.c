#include "analysis/callers.h"

/* Edges may move in memory. */
static struct call_edge *edge_at(struct callers *callers, uint32_t caller, uint32_t callee)
{
    uint32_t *item = map_at(&callers->index, caller, callee);
    if (!*item) {
        *LIST_APPEND(&callers->edges) = (struct call_edge){.caller = caller, .callee = callee};
        *item = (uint32_t)callers->edges.count;
    }
    return &callers->edges.items[*item - 1];
}

static struct call_edge *find_edge(const struct callers *callers, uint32_t caller, uint32_t callee)
{
    uint32_t item = map_get(&callers->index, caller, callee);
    return item ? &callers->edges.items[item - 1] : NULL;
}

const struct call_edge *callers_find(const struct callers *callers, uint32_t caller,
                                     uint32_t callee)
{
    const struct call_edge *edge = find_edge(callers, caller, callee);
    return edge && (edge->calls || edge->incomplete || !caller) ? edge : NULL;
}

static void add_calls(struct callers *callers, struct call_edge part)
{
    struct call_edge *edge = edge_at(callers, part.caller, part.callee);
    edge->calls += part.calls;
    edge->incomplete |= part.incomplete;
}

static uint32_t relabel(struct relabelling relabelling, uint32_t function)
{
    return function < relabelling.count ? relabelling.shown_as[function] : function;
}

/* Which caller of a folded function led to its calls, the sites do not say. */
static void add_sites(struct callers *callers, const struct profile *profile,
                      struct relabelling relabelling, uint32_t indirect)
{
    for (size_t i = 0; i < profile->call_sites.count; i++) {
        const struct call_site *site = &profile->call_sites.items[i];
        uint32_t caller = site->caller == indirect ? indirect : relabel(relabelling, site->caller);
        uint32_t callee = relabel(relabelling, site->callee);
        if (!callee || (relabelling.joins_neighbours && caller == callee))
            continue;
        if (caller || indirect)
            add_calls(callers, (struct call_edge){caller ? caller : indirect, callee,
                                                  site->incomplete, site->calls});
        const struct function *function = profile_function(profile, site->callee);
        if (function_is(function, FUNCTION_COUNTED))
            add_calls(callers,
                      (struct call_edge){0, callee, function_is(function, FUNCTION_INCOMPLETE),
                                         site->calls});
    }
}

static void sum_tree(struct callers *sums, const struct tree *tree)
{
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        if (node->counted && node->parent != TREE_ROOT)
            add_calls(sums,
                      (struct call_edge){tree_node(tree, node->parent)->function, node->function,
                                         node->calls_incomplete, node->calls});
    }
}

/* Returns how many it could take. The amounts of a difference have no bounds. */
static int64_t take_calls(const struct profile *profile, struct call_edge *edge, int64_t wanted)
{
    if (!edge)
        return 0;
    int64_t taken = profile->base || wanted < edge->calls ? wanted : edge->calls;
    edge->calls -= taken;
    return taken;
}

/* What the tree saw beyond an edge's sites was called through a pointer, or else from a mark, whose
 * sites are its owner's. */
static void explain_calls(struct callers *callers, const struct profile *profile,
                          struct call_edge seen, uint32_t indirect)
{
    const struct call_edge *direct = callers_find(callers, seen.caller, seen.callee);
    if (direct && (profile->base || direct->calls >= seen.calls))
        return;
    int64_t wanted = seen.calls - (direct ? direct->calls : 0);
    uint32_t owner = profile_function(profile, seen.caller)->owner;
    seen.calls = owner ? take_calls(profile, find_edge(callers, owner, seen.callee), wanted) : 0;
    if (indirect)
        seen.calls +=
            take_calls(profile, find_edge(callers, indirect, seen.callee), wanted - seen.calls);
    seen.incomplete |= seen.calls != wanted;
    if (seen.calls)
        add_calls(callers, seen);
}

void callers_build(struct callers *callers, const struct profile *profile, const struct tree *tree,
                   struct relabelling relabelling)
{
    *callers = (struct callers){0};
    uint32_t indirect = profile_find_indirect_caller(profile);
    add_sites(callers, profile, relabelling, indirect);
    struct callers seen = {0};
    sum_tree(&seen, tree);
    for (size_t i = 0; i < seen.edges.count; i++)
        explain_calls(callers, profile, seen.edges.items[i], indirect);
    callers_free(&seen);
}

void callers_free(struct callers *callers)
{
    free(callers->edges.items);
    map_free(&callers->index);
    *callers = (struct callers){0};
}

static void add_missing_nodes(struct tree *tree, const struct callers *callers, const bool *missing)
{
    struct map subjects = {0};
    for (uint32_t node = 1; node < tree_size(tree); node++)
        if (tree_node(tree, node)->parent == TREE_ROOT)
            *map_at(&subjects, tree_node(tree, node)->function, 0) = node;
    for (size_t i = 0; i < callers->edges.count; i++) {
        const struct call_edge *edge = &callers->edges.items[i];
        if (!callers_find(callers, edge->caller, edge->callee))
            continue;
        if (missing[edge->callee])
            tree_child(tree, TREE_ROOT, edge->callee);
        uint32_t subject = tree->inverted ? edge->callee : edge->caller;
        uint32_t node = missing[subject] ? tree_child(tree, TREE_ROOT, subject)
                                         : map_get(&subjects, subject, 0);
        if (node && edge->caller)
            tree_child(tree, node, tree->inverted ? edge->caller : edge->callee);
    }
    map_free(&subjects);
}

static void set_calls(struct tree *tree, uint32_t number, const struct call_edge *edge)
{
    struct node *node = tree_node(tree, number);
    node->counted = edge;
    node->calls = edge ? edge->calls : 0;
    node->calls_incomplete = edge && edge->incomplete;
}

void callers_complete_tree(struct tree *result, const struct tree *source,
                           const struct callers *callers, const bool *missing)
{
    tree_init_like(result, source);
    tree_add_own(result, TREE_ROOT, source, TREE_ROOT);
    for (uint32_t node = 1; node < tree_size(source); node++)
        tree_merge(result, tree_node(source, node)->parent, source, node);
    add_missing_nodes(result, callers, missing);
    for (uint32_t number = 1; number < tree_size(result); number++) {
        const struct node *node = tree_node(result, number);
        const struct node *parent = tree_node(result, node->parent);
        if (node->parent == TREE_ROOT)
            set_calls(result, number, callers_find(callers, 0, node->function));
        else if (parent->parent == TREE_ROOT && result->inverted)
            set_calls(result, number, callers_find(callers, node->function, parent->function));
        else if (parent->parent == TREE_ROOT)
            set_calls(result, number, callers_find(callers, parent->function, node->function));
    }
    tree_finish(result);
}
