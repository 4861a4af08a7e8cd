#include "export/stacks.h"

#include <inttypes.h>

enum { FRAME_LIMIT = 500000000 };

static void add_rows(struct tree *stacks, const struct flat *flat)
{
    for (size_t i = 0; i < flat->rows.count; i++) {
        const struct flat_row *row = &flat->rows.items[i];
        uint32_t node = tree_child(stacks, TREE_ROOT, row->function);
        if (row->counted)
            tree_add_calls(stacks, node, row->calls);
        tree_node(stacks, node)->self = (struct weight){
            .amount = row->time.amount, .kernel = row->time.kernel, .waiting = row->time.waiting};
    }
}

static void add_nodes(struct tree *stacks, const struct report *report)
{
    const struct tree *tree = report->tree;
    stacks->unit = tree->unit;
    stacks->inverted = tree->inverted;
    uint32_t *places = allocate(tree_size(tree), sizeof *places);
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        const struct node *node = tree_node(tree, number);
        if (node->moved)
            continue;
        uint32_t parent = places[node->parent];
        places[number] = tree_child(stacks, parent, node->function);
        if (node->counted)
            tree_add_calls(stacks, places[number], report_calls(report, number));
        weight_add(&tree_node(stacks, places[number])->self, node->total);
        if (parent != TREE_ROOT)
            weight_subtract(&tree_node(stacks, parent)->self, node->total);
    }
    free(places);
}

void stacks_build(struct tree *stacks, const struct report *report)
{
    tree_init(stacks);
    if (report->view == VIEW_FLAT)
        add_rows(stacks, &report->flat);
    else
        add_nodes(stacks, report);
    tree_finish(stacks);
}

bool stacks_fit(const struct tree *tree, bool every_node, struct error *error)
{
    uint32_t *depths = allocate(tree_size(tree), sizeof *depths);
    uint64_t frames = 0;
    for (uint32_t node = 1; node < tree_size(tree); node++) {
        depths[node] = depths[tree_node(tree, node)->parent] + 1;
        if (every_node || tree_node(tree, node)->self.amount)
            frames += depths[node];
    }
    free(depths);
    return frames <= FRAME_LIMIT ||
           FAIL(error,
                "the stacks have %" PRIu64 " frames in all, past the limit of %d; shorten "
                "them with --collapse or --depth",
                frames, FRAME_LIMIT);
}
