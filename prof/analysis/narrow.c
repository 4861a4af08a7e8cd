#include "analysis/narrow.h"

#include "base/number.h"

/* In the arrays that give each node's place in the result. */
#define LEFT_OUT UINT32_MAX

bool *outermost_occurrences(const struct tree *tree, const bool *functions)
{
    bool *outermost = allocate(tree_size(tree), sizeof *outermost);
    bool *inside = allocate(tree_size(tree), sizeof *inside);
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        outermost[number] = functions[node->function] && !inside[node->parent];
        inside[number] = functions[node->function] || inside[node->parent];
    }
    free(inside);
    return outermost;
}

size_t merge_subtrees(struct tree *result, const struct tree *source, const bool *nodes)
{
    tree_init_like(result, source);
    uint32_t *places = allocate(tree_size(source), sizeof *places);
    places[TREE_ROOT] = LEFT_OUT;
    size_t count = 0;
    for (uint32_t node = 1; node < tree_size(source); node++) {
        uint32_t parent = places[tree_node(source, node)->parent];
        if (parent == LEFT_OUT && nodes[node]) {
            parent = TREE_ROOT;
            count++;
        }
        places[node] = parent == LEFT_OUT ? LEFT_OUT : tree_merge(result, parent, source, node);
    }
    free(places);
    tree_finish(result);
    return count;
}

/* An inverted node includes its children, so what is removed comes off every node above. */
static void subtract_removed(struct tree *result, const struct tree *source, const uint32_t *places)
{
    struct node *removed = allocate(tree_size(source), sizeof *removed);
    for (uint32_t node = tree_size(source) - 1; node > TREE_ROOT; node--) {
        const struct node *part = &removed[node];
        if (places[node] == LEFT_OUT) {
            part = tree_node(source, node);
        } else {
            struct node *kept = tree_node(result, places[node]);
            kept->calls -= part->calls;
            weight_subtract(&kept->self, part->self);
            weight_subtract(&kept->total, part->total);
        }
        struct node *sum = &removed[tree_node(source, node)->parent];
        sum->calls += part->calls;
        weight_add(&sum->self, part->self);
        weight_add(&sum->total, part->total);
    }
    free(removed);
}

static uint32_t *start_copy(struct tree *result, const struct tree *source,
                            const struct tree *properties)
{
    tree_init_like(result, properties);
    tree_add_own(result, TREE_ROOT, source, TREE_ROOT);
    return allocate(tree_size(source), sizeof(uint32_t));
}

void remove_functions(struct tree *result, const struct tree *source, const bool *functions)
{
    uint32_t *places = start_copy(result, source, source);
    for (uint32_t node = 1; node < tree_size(source); node++) {
        uint32_t parent = places[tree_node(source, node)->parent];
        bool removed = parent == LEFT_OUT || functions[tree_node(source, node)->function];
        places[node] = removed ? LEFT_OUT : tree_merge(result, parent, source, node);
    }
    if (source->inverted)
        subtract_removed(result, source, places);
    free(places);
    tree_finish(result);
}

void dissolve_functions(struct tree *result, const struct tree *source, const bool *functions)
{
    uint32_t *places = start_copy(result, source, source);
    for (uint32_t node = 1; node < tree_size(source); node++) {
        uint32_t parent = places[tree_node(source, node)->parent];
        /* A thread's first function has no caller to take its time, so it stays. */
        if (parent == TREE_ROOT || !functions[tree_node(source, node)->function]) {
            places[node] = tree_merge(result, parent, source, node);
            continue;
        }
        places[node] = parent;
        tree_add_own(result, parent, source, node);
    }
    free(places);
    tree_finish(result);
}

void cut_tree(struct tree *result, const struct tree *source, uint32_t depth, uint64_t amount)
{
    struct tree properties = *source;
    properties.cut = true;
    uint32_t *places = start_copy(result, source, &properties);
    uint32_t *depths = allocate(tree_size(source), sizeof *depths);
    for (uint32_t number = 1; number < tree_size(source); number++) {
        const struct node *node = tree_node(source, number);
        uint32_t parent = places[node->parent];
        depths[number] = depths[node->parent] + 1;
        places[number] = LEFT_OUT;
        if (parent == LEFT_OUT)
            continue;
        if (depths[number] <= depth && magnitude(node->total.amount) >= amount)
            places[number] = tree_merge(result, parent, source, number);
        else
            weight_add(&result->hidden.items[parent], node->total);
    }
    free(depths);
    free(places);
    tree_finish(result);
}

void cut_weightless(struct tree *result, const struct tree *source)
{
    bool *weighs = allocate(tree_size(source), sizeof *weighs);
    for (uint32_t number = tree_size(source) - 1; number > TREE_ROOT; number--) {
        const struct node *node = tree_node(source, number);
        weighs[number] |= node->total.amount || node->total.count;
        weighs[node->parent] |= weighs[number];
    }
    struct tree properties = *source;
    properties.cut = true;
    uint32_t *places = start_copy(result, source, &properties);
    for (uint32_t number = 1; number < tree_size(source); number++) {
        const struct node *node = tree_node(source, number);
        if (weighs[number])
            places[number] = tree_merge(result, places[node->parent], source, number);
        else if (node->parent == TREE_ROOT || weighs[node->parent])
            weight_add(&result->hidden.items[places[node->parent]], node->total);
    }
    free(weighs);
    free(places);
    tree_finish(result);
}

void weigh_by_allocations(struct tree *result, const struct tree *source, enum tree_unit unit)
{
    uint32_t *places = start_copy(result, source, source);
    for (uint32_t node = 1; node < tree_size(source); node++)
        places[node] = tree_merge(result, places[tree_node(source, node)->parent], source, node);
    free(places);
    result->unit = unit;
    for (uint32_t node = 0; node < tree_size(result); node++) {
        struct weight *self = &tree_node(result, node)->self;
        *self =
            (struct weight){.time = self->amount, .kernel = self->kernel, .waiting = self->waiting};
    }
    for (size_t i = 0; i < result->allocations.count; i++) {
        const struct allocation *allocation = &result->allocations.items[i];
        weight_add(&tree_node(result, allocation->node)->self, heap_weight(allocation->use, unit));
    }
    tree_finish(result);
}
