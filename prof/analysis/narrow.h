/* Analyses that keep part of a tree. Each initialises and finishes `result`, and leaves the source
 * alone. `functions` holds a flag for each function, and `nodes` one for each node. */
#ifndef PROF_ANALYSIS_NARROW_H
#define PROF_ANALYSIS_NARROW_H

#include "model/tree.h"

/* Flags the nodes of these functions that have no other such node above. The caller frees it. */
bool *outermost_occurrences(const struct tree *tree, const bool *functions);

/* Merges the subtrees at these nodes, and gives their number. */
size_t merge_subtrees(struct tree *result, const struct tree *source, const bool *nodes);

/* Leaves out these functions with all that they called; the totals above them fall. */
void remove_functions(struct tree *result, const struct tree *source, const bool *functions);

/* Gives these functions' own weight, and their children, to their callers. */
void dissolve_functions(struct tree *result, const struct tree *source, const bool *functions);

/* Leaves out nodes that are deeper or lighter; the totals above them stay. */
void cut_tree(struct tree *result, const struct tree *source, uint32_t depth, uint64_t amount);

/* Turns a tree of times into one of bytes. */
void weigh_by_allocations(struct tree *result, const struct tree *source, enum tree_unit unit);

/* In a tree of allocations, leaves out the branches that have none. Their time stays in the totals.
 */
void cut_weightless(struct tree *result, const struct tree *source);

#endif
