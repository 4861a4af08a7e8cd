#include "read/version1.h"

#include "read/stacks.h"

#include <inttypes.h>

static bool fills_tree(const struct reading *reading)
{
    return reading_has(reading, PROF_RECORDED_TREE) && !reading->profile->selection.no_tree;
}

static void note_node(struct reading *reading, uint64_t number, uint32_t node)
{
    if (number == reading->nodes.count + 1)
        *LIST_APPEND(&reading->nodes) = node + 1;
    else
        *map_at(&reading->other_nodes, number, 0) = node + 1;
}

/* Number 0 gives the thread's root. */
static bool find_node(const struct reading *reading, const struct context *context, uint64_t number,
                      uint32_t *node, struct error *error)
{
    *node = context->root;
    if (!number || !context->selected || !fills_tree(reading))
        return true;
    uint32_t known = number - 1 < reading->nodes.count ? reading->nodes.items[number - 1]
                                                       : map_get(&reading->other_nodes, number, 0);
    *node = known - 1;
    return known || FAIL(error, "there is no node %" PRIu64, number);
}

bool read_node(struct reading *reading, struct cursor *record, struct error *error)
{
    if (!fills_tree(reading))
        return true;
    uint64_t number = field_number(record);
    uint64_t parent_number = field_number(record);
    uint64_t thread = field_number(record);
    bool overflow = field_number(record) != PROF_NODE_FUNCTION;
    uint64_t module = field_number(record);
    uint64_t index = field_number(record);
    int64_t calls = field_amount(record);
    struct context context;
    uint32_t parent;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_node(reading, &context, parent_number, &parent, error))
        return false;
    if (!context.selected) {
        note_node(reading, number, TREE_ROOT);
        return true;
    }
    uint32_t function = overflow ? profile_stand_in(reading->profile, "overflow")
                                 : find_function(reading, module, index);
    if (!function)
        return FAIL(error, "module %" PRIu64 " has no function %" PRIu64, module, index);
    uint32_t node = tree_child(&reading->profile->tree, parent, function);
    tree_add_calls(&reading->profile->tree, node, calls);
    note_node(reading, number, node);
    return true;
}

/* Code without probes is a leaf below the node that was current. */
static void add_to_tree(struct reading *reading, const struct context *context, uint32_t node,
                        const struct location *location, int64_t time)
{
    struct tree *tree = &reading->profile->tree;
    uint32_t function = location_machine_function(location);
    bool is_leaf = !location->probed || node == context->root;
    if (is_leaf && tree_node(tree, node)->function != function)
        node = tree_child(tree, node, function);
    tree_node(tree, node)->self.amount += time;
}

bool read_sample(struct reading *reading, struct cursor *record, struct error *error)
{
    struct frame at = {.kind = PROF_FRAME_INSTRUCTION};
    uint64_t thread = field_number(record);
    uint64_t node_number = field_number(record);
    uint64_t module = field_number(record);
    at.address = field_number(record);
    uint64_t mark_module = field_number(record);
    uint64_t mark_index = field_number(record);
    int64_t count = field_amount(record);
    int64_t time = field_amount(record);
    struct context context;
    uint32_t node;
    if (!well_formed(record, error) || !find_module(reading, module, &at.module, error) ||
        !find_context(reading, thread, &context, error) ||
        !find_node(reading, &context, node_number, &node, error))
        return false;
    if (!context.selected)
        return true;
    uint32_t frame = stacks_add_frame(reading->stacks, at);
    uint32_t mark = mark_module ? find_function(reading, mark_module, mark_index) : 0;
    if (mark)
        frame =
            stacks_add_frame(reading->stacks, (struct frame){frame, PROF_FRAME_MARK, .mark = mark});
    stacks_note_samples(reading->stacks, frame, count, time);
    stacks_add_time(reading->stacks, context.root, frame, (struct weight){.amount = time});
    if (context.thread)
        context.thread->time += time;
    if (fills_tree(reading))
        add_to_tree(reading, &context, node,
                    images_locate(reading->loader->images, at.module, at.address), time);
    reading->has_data = true;
    return true;
}

bool read_allocation_at_node(struct reading *reading, struct cursor *record, struct error *error)
{
    if (!fills_tree(reading))
        return true;
    uint64_t thread = field_number(record);
    uint64_t number = field_number(record);
    const char *type = field_text(reading, record);
    struct heap_use use = field_heap_use(record);
    struct context context;
    uint32_t node;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_node(reading, &context, number, &node, error))
        return false;
    if (!context.selected)
        return true;
    struct tree *tree = &reading->profile->tree;
    if (!number)
        node = tree_child(tree, node, profile_stand_in(reading->profile, "uninstrumented"));
    tree_add_allocation(tree, node, type, use);
    reading->has_data = true;
    return true;
}
