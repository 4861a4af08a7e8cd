/* Folds recursion, so that no path has a function twice but for placeholders. */
#ifndef PROF_ANALYSIS_COLLAPSE_H
#define PROF_ANALYSIS_COLLAPSE_H

#include "model/tree.h"

/* Initialises and finishes `result`. Gives, for each node of the source, the node of the result
 * that stands for the call to it: a placeholder if it was folded. The caller frees that array. */
uint32_t *collapse_recursion(struct tree *result, const struct tree *source);

#endif
