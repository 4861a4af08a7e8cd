/* Visits a tree depth first, without recursion:
 *
 *     struct walk walk;
 *     for (walk_start(&walk, tree, WALK_HEAVIEST_FIRST); walk_next(&walk);)
 *         if (!walk.leaving)
 *             show(walk.node, walk.depth);
 *     walk_free(&walk);
 *
 * Each node but TREE_ROOT is entered and, after its children, left. */
#ifndef PROF_MODEL_WALK_H
#define PROF_MODEL_WALK_H

#include "model/tree.h"

enum walk_order { WALK_ANY_ORDER, WALK_HEAVIEST_FIRST };

struct walk {
    const struct tree *tree;
    uint32_t *first_child;  /* by node; 0 if none */
    uint32_t *next_sibling; /* likewise */
    uint32_t node;
    uint32_t depth; /* 1 for the outermost calls */
    bool leaving;   /* set it on entering a node to skip its children, and its leaving */
};

void walk_start(struct walk *walk, const struct tree *tree, enum walk_order order);
bool walk_next(struct walk *walk);
void walk_free(struct walk *walk);

/* For each node, whether no node above it has its function. The caller frees the array. */
bool *tree_outermost_nodes(const struct tree *tree);

/* One more than the greatest function in the tree. */
uint32_t tree_function_bound(const struct tree *tree);

#endif
