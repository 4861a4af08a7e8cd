/* Applies a query's steps to a report's tree. */
#ifndef PROF_ANALYSIS_STEPS_H
#define PROF_ANALYSIS_STEPS_H

#include "analysis/report.h"

bool apply_steps(struct report *report, struct error *error);

/* Makes the merged subtrees of a function's outermost occurrences the report's tree. */
bool keep_outgoing(struct report *report, const char *pattern, struct error *error);

/* Takes over a finished tree. */
void replace_tree(struct report *report, struct tree *tree);

/* The least amount that is this share of the whole. */
uint64_t share_of_whole(const struct report *report, double percent);

#endif
