#include "model/tree.h"

/* So many of a node's children, or types, are found by a scan of memory that is close by. Only the
 * rest are hashed, which in a large tree costs a cache miss each time. */
enum { SCAN_LIMIT = 12 };

static uint32_t add_node(struct tree *tree, uint32_t parent, uint32_t function)
{
    if (tree->nodes.count == UINT32_MAX)
        out_of_memory();
    *LIST_APPEND(&tree->nodes) = (struct node){.parent = parent, .function = function};
    *LIST_APPEND(&tree->kin) = (struct kin){0};
    if (tree->collapsed)
        *LIST_APPEND(&tree->foldings) = (struct folding){0};
    if (tree->cut)
        *LIST_APPEND(&tree->hidden) = (struct weight){0};
    return tree_size(tree) - 1;
}

void tree_init(struct tree *tree)
{
    tree_init_like(tree, &(struct tree){.unit = UNIT_TIME});
}

void tree_init_like(struct tree *tree, const struct tree *model)
{
    *tree = (struct tree){.unit = model->unit,
                          .collapsed = model->collapsed,
                          .cut = model->cut,
                          .inverted = model->inverted};
    add_node(tree, TREE_ROOT, 0);
}

void tree_free(struct tree *tree)
{
    free(tree->nodes.items);
    free(tree->allocations.items);
    free(tree->foldings.items);
    free(tree->hidden.items);
    free(tree->kin.items);
    hash_free(&tree->node_index);
    hash_free(&tree->allocation_index);
    *tree = (struct tree){0};
}

static uint32_t hashed_child(struct tree *tree, uint32_t parent, uint32_t function)
{
    uint32_t hash = hash_pair(parent, function);
    struct hash_search search = hash_search(&tree->node_index, hash);
    for (uint32_t child; (child = hash_next(&search));) {
        const struct node *node = tree_node(tree, child);
        if (node->parent == parent && node->function == function)
            return child;
    }
    uint32_t child = add_node(tree, parent, function);
    hash_insert(&tree->node_index, hash, child);
    return child;
}

uint32_t tree_child(struct tree *tree, uint32_t parent, uint32_t function)
{
    int scanned = 0;
    uint32_t child = tree->kin.items[parent].first_child;
    for (; child; child = tree->kin.items[child].next_sibling, scanned++)
        if (tree_node(tree, child)->function == function)
            return child;
    if (scanned == SCAN_LIMIT)
        return hashed_child(tree, parent, function);
    child = add_node(tree, parent, function);
    tree->kin.items[child].next_sibling = tree->kin.items[parent].first_child;
    tree->kin.items[parent].first_child = child;
    return child;
}

void tree_add_calls(struct tree *tree, uint32_t node, int64_t calls)
{
    tree_node(tree, node)->calls += calls;
    tree_node(tree, node)->counted = true;
}

static struct allocation *find_hashed_allocation(struct tree *tree, uint32_t node, const char *type)
{
    struct hash_search search =
        hash_search(&tree->allocation_index, hash_pair(node, (uintptr_t)type));
    for (uint32_t item; (item = hash_next(&search));) {
        struct allocation *known = &tree->allocations.items[item - 1];
        if (known->node == node && known->type == type)
            return known;
    }
    return NULL;
}

/* A new type goes behind those that are scanned, so that these stay the same. */
static struct allocation *allocation_of(struct tree *tree, uint32_t node, const char *type)
{
    int scanned = 0;
    uint32_t *link = &tree_node(tree, node)->first_allocation;
    for (; *link && scanned < SCAN_LIMIT; scanned++) {
        struct allocation *known = &tree->allocations.items[*link - 1];
        if (known->type == type)
            return known;
        link = &known->next;
    }
    struct allocation *known = *link ? find_hashed_allocation(tree, node, type) : NULL;
    if (known)
        return known;
    struct allocation added = {.node = node, .next = *link, .type = type};
    *link = (uint32_t)tree->allocations.count + 1;
    if (scanned == SCAN_LIMIT)
        hash_insert(&tree->allocation_index, hash_pair(node, (uintptr_t)type), *link);
    known = LIST_APPEND(&tree->allocations);
    *known = added;
    return known;
}

void tree_add_allocation(struct tree *tree, uint32_t node, const char *type, struct heap_use use)
{
    heap_use_add(&allocation_of(tree, node, type)->use, use);
}

void tree_add_own(struct tree *tree, uint32_t node, const struct tree *source, uint32_t original)
{
    weight_add(&tree_node(tree, node)->self, tree_node(source, original)->self);
    if (tree->cut && source->cut)
        weight_add(&tree->hidden.items[node], source->hidden.items[original]);
    for (uint32_t item = tree_node(source, original)->first_allocation; item;) {
        const struct allocation *allocation = &source->allocations.items[item - 1];
        tree_add_allocation(tree, node, allocation->type, allocation->use);
        item = allocation->next;
    }
}

static void folding_add(struct folding *sum, const struct folding *part)
{
    sum->calls_in += part->calls_in;
    sum->calls_out += part->calls_out;
    sum->recursions += part->recursions;
    sum->merged_stacks += part->merged_stacks;
}

uint32_t tree_merge_as(struct tree *tree, uint32_t parent, uint32_t function,
                       const struct tree *source, uint32_t original)
{
    const struct node *from = tree_node(source, original);
    uint32_t first_new = tree_size(tree);
    uint32_t child = tree_child(tree, parent, function);
    struct node *to = tree_node(tree, child);
    to->moved = from->moved && (child == first_new || to->moved);
    to->counted |= from->counted;
    to->calls_incomplete |= from->calls_incomplete;
    to->inlined |= from->inlined;
    to->calls += from->calls;
    weight_add(&to->total, from->total);
    if (tree->collapsed && source->collapsed)
        folding_add(&tree->foldings.items[child], &source->foldings.items[original]);
    tree_add_own(tree, child, source, original);
    return child;
}

uint32_t tree_merge(struct tree *tree, uint32_t parent, const struct tree *source,
                    uint32_t original)
{
    return tree_merge_as(tree, parent, tree_node(source, original)->function, source, original);
}

static void sum_totals(struct tree *tree)
{
    struct node *nodes = tree->nodes.items;
    for (uint32_t node = 0; node < tree_size(tree); node++) {
        nodes[node].total = nodes[node].self;
        if (tree->cut)
            weight_add(&nodes[node].total, tree->hidden.items[node]);
    }
    for (uint32_t node = tree_size(tree) - 1; node > TREE_ROOT; node--)
        weight_add(&nodes[nodes[node].parent].total, nodes[node].total);
}

static void sum_first_level(struct tree *tree)
{
    struct node *nodes = tree->nodes.items;
    nodes[TREE_ROOT].total = tree->cut ? tree->hidden.items[TREE_ROOT] : (struct weight){0};
    for (uint32_t node = 1; node < tree_size(tree); node++)
        if (nodes[node].parent == TREE_ROOT)
            weight_add(&nodes[TREE_ROOT].total, nodes[node].total);
}

void tree_finish(struct tree *tree)
{
    free(tree->kin.items);
    tree->kin.items = NULL;
    hash_free(&tree->node_index);
    hash_free(&tree->allocation_index);
    if (tree->inverted)
        sum_first_level(tree);
    else
        sum_totals(tree);
}

int64_t tree_merged_calls(const struct tree *tree, uint32_t node)
{
    int64_t calls = tree_node(tree, node)->calls;
    if (!tree->collapsed)
        return calls;
    return calls + tree->foldings.items[node].calls_in - tree->foldings.items[node].calls_out;
}

uint64_t tree_recursions(const struct tree *tree)
{
    uint64_t sum = 0;
    for (size_t node = 0; node < tree->foldings.count; node++)
        sum += tree->foldings.items[node].recursions;
    return sum;
}

struct weight heap_weight(struct heap_use use, enum tree_unit unit)
{
    if (unit == UNIT_LIVE_BYTES)
        return (struct weight){.amount = use.live_bytes, .count = use.live_allocations};
    if (unit == UNIT_PEAK_BYTES)
        return (struct weight){.amount = use.peak_bytes, .count = use.peak_allocations};
    if (unit == UNIT_TEMPORARY_BYTES)
        return (struct weight){.amount = use.temporary_bytes, .count = use.temporary_allocations};
    return (struct weight){.amount = use.bytes, .count = use.allocations};
}
