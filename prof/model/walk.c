#include "model/walk.h"

#include "base/number.h"

static int compare_weights(const void *left_item, const void *right_item, void *tree)
{
    const struct node *left = tree_node(tree, *(const uint32_t *)left_item);
    const struct node *right = tree_node(tree, *(const uint32_t *)right_item);
    uint64_t ranks[] = {magnitude(weight_rank(left->total)), magnitude(weight_rank(right->total))};
    if (ranks[0] != ranks[1])
        return COMPARE(ranks[1], ranks[0]);
    if (magnitude(left->total.amount) != magnitude(right->total.amount))
        return COMPARE(magnitude(right->total.amount), magnitude(left->total.amount));
    if (left->calls != right->calls)
        return COMPARE(right->calls, left->calls);
    return COMPARE(left->function, right->function);
}

static void sort_children(struct walk *walk)
{
    LIST(uint32_t) children = {0};
    for (uint32_t parent = 0; parent < tree_size(walk->tree); parent++) {
        children.count = 0;
        for (uint32_t child = walk->first_child[parent]; child; child = walk->next_sibling[child])
            *LIST_APPEND(&children) = child;
        if (children.count < 2)
            continue;
        qsort_r(children.items, children.count, sizeof(uint32_t), compare_weights,
                (void *)walk->tree);
        uint32_t *link = &walk->first_child[parent];
        for (size_t i = 0; i < children.count; i++) {
            *link = children.items[i];
            link = &walk->next_sibling[*link];
        }
        *link = 0;
    }
    free(children.items);
}

void walk_start(struct walk *walk, const struct tree *tree, enum walk_order order)
{
    *walk = (struct walk){
        .tree = tree,
        .first_child = allocate(tree_size(tree), sizeof(uint32_t)),
        .next_sibling = allocate(tree_size(tree), sizeof(uint32_t)),
    };
    for (uint32_t node = tree_size(tree) - 1; node > TREE_ROOT; node--) {
        uint32_t *first = &walk->first_child[tree_node(tree, node)->parent];
        walk->next_sibling[node] = *first;
        *first = node;
    }
    if (order == WALK_HEAVIEST_FIRST)
        sort_children(walk);
}

bool walk_next(struct walk *walk)
{
    if (!walk->leaving && walk->first_child[walk->node]) {
        walk->node = walk->first_child[walk->node];
        walk->depth++;
    } else if (!walk->leaving) {
        walk->leaving = true;
    } else if (walk->next_sibling[walk->node]) {
        walk->node = walk->next_sibling[walk->node];
        walk->leaving = false;
    } else {
        walk->node = tree_node(walk->tree, walk->node)->parent;
        walk->depth--;
    }
    return walk->node != TREE_ROOT;
}

void walk_free(struct walk *walk)
{
    free(walk->first_child);
    free(walk->next_sibling);
}

uint32_t tree_function_bound(const struct tree *tree)
{
    uint32_t greatest = 0;
    for (uint32_t node = 0; node < tree_size(tree); node++)
        if (tree_node(tree, node)->function > greatest)
            greatest = tree_node(tree, node)->function;
    return greatest + 1;
}

bool *tree_outermost_nodes(const struct tree *tree)
{
    bool *outermost = allocate(tree_size(tree), sizeof *outermost);
    uint32_t *active = allocate(tree_function_bound(tree), sizeof *active);
    struct walk walk;
    for (walk_start(&walk, tree, WALK_ANY_ORDER); walk_next(&walk);) {
        uint32_t function = tree_node(tree, walk.node)->function;
        if (walk.leaving)
            active[function]--;
        else
            outermost[walk.node] = active[function]++ == 0;
    }
    walk_free(&walk);
    free(active);
    return outermost;
}
