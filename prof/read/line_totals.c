#include "read/line_totals.h"

#include "model/walk.h"

static struct heap_use own_heap(const struct tree *tree, uint32_t node)
{
    struct heap_use use = {0};
    for (uint32_t item = tree_node(tree, node)->first_allocation; item;) {
        heap_use_add(&use, tree->allocations.items[item - 1].use);
        item = tree->allocations.items[item - 1].next;
    }
    return use;
}

/* By node. The caller frees them. */
static struct heap_use *heap_totals(const struct tree *tree)
{
    struct heap_use *totals = allocate(tree_size(tree), sizeof *totals);
    for (uint32_t node = tree_size(tree) - 1; node > TREE_ROOT; node--) {
        heap_use_add(&totals[node], own_heap(tree, node));
        heap_use_add(&totals[tree_node(tree, node)->parent], totals[node]);
    }
    return totals;
}

static struct source_line *line_of(const struct profile *profile, const struct tree *lines,
                                   uint32_t node)
{
    return &profile->lines.items[tree_node(lines, node)->function];
}

/* Instantiations share their lines, as a lambda may with the function that it is in. */
static bool *outermost_places(const struct profile *profile, const struct tree *lines)
{
    struct tree places = {.nodes.count = tree_size(lines)};
    places.nodes.items = allocate(tree_size(lines), sizeof(struct node));
    struct map numbers = {0};
    for (uint32_t node = 1; node < tree_size(lines); node++) {
        struct line_key key = line_of(profile, lines, node)->key;
        uint32_t *number = map_at(&numbers, (uintptr_t)key.file, key.number);
        *number = *number ? *number : (uint32_t)numbers.entries.count;
        *tree_node(&places, node) =
            (struct node){tree_node(lines, node)->parent, .function = *number};
    }
    bool *outermost = tree_outermost_nodes(&places);
    map_free(&numbers);
    tree_free(&places);
    return outermost;
}

void add_line_totals(struct profile *profile, struct tree *lines)
{
    tree_finish(lines);
    bool *outermost = profile->selection.shared_lines ? outermost_places(profile, lines)
                                                      : tree_outermost_nodes(lines);
    struct heap_use *heap = heap_totals(lines);
    for (uint32_t number = 1; number < tree_size(lines); number++) {
        const struct node *node = tree_node(lines, number);
        struct source_line own = {.self = node->self, .self_heap = own_heap(lines, number)};
        if (outermost[number]) {
            own.total = own.self;
            own.total_heap = own.self_heap;
        }
        line_add(line_of(profile, lines, number), &own);
        if (!outermost[node->parent] || (!node->total.amount && heap_use_is_empty(heap[number])))
            continue;
        struct line_key call = line_of(profile, lines, node->parent)->key;
        call.callee = line_of(profile, lines, number)->key.function;
        line_add(profile_line(profile, call),
                 &(struct source_line){.total = node->total, .total_heap = heap[number]});
    }
    free(heap);
    free(outermost);
}
