/* What the formats that are made of call stacks share. */
#ifndef PROF_EXPORT_STACKS_H
#define PROF_EXPORT_STACKS_H

#include "analysis/report.h"

/* Copies the report's tree, or makes one level of a flat profile. Each node's own weight is all
 * that its children lack, even where the tree was cut or inverted. */
void stacks_build(struct tree *stacks, const struct report *report);

/* For formats that spell out each node's whole stack, and so grow with the square of a recursion's
 * depth. With `every_node` unset, only nodes that have a weight of their own count. */
bool stacks_fit(const struct tree *tree, bool every_node, struct error *error);

#endif
