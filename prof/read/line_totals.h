/* Works out profile.lines from stacks of lines. */
#ifndef PROF_READ_LINE_TOTALS_H
#define PROF_READ_LINE_TOTALS_H

#include "model/profile.h"

/* In place of a function, each node of the tree has the index of an entry of profile.lines that has
 * no callee. This finishes the tree. */
void add_line_totals(struct profile *profile, struct tree *lines);

#endif
