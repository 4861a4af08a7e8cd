/* Backtraces and hot spots: functions on the first level, and their callers below them. */
#ifndef PROF_ANALYSIS_INVERT_H
#define PROF_ANALYSIS_INVERT_H

#include "model/tree.h"

/* An inverted tree can have the square of its source's nodes, so past these limits, which grow with
 * a source of over a million nodes, the remaining levels are left out. */
enum { INVERSION_NODE_LIMIT = 2000000, INVERSION_STEP_LIMIT = 200000000 };

struct inversion {
    const bool *functions; /* NULL for all */
    bool self;             /* self weight of every occurrence, not the totals of the outermost */
    bool collapse;         /* callers are as in the collapsed tree, and every call is counted */
    uint32_t depth;        /* levels that are wanted */
    uint64_t amount;       /* the callers of a lighter node are not wanted */
};

struct inversion_result {
    size_t occurrences;
    uint32_t stopped_at; /* the last level, if a limit was reached; else 0 */
};

/* Initialises and finishes `result`. */
struct inversion_result invert_tree(struct tree *result, const struct tree *source,
                                    const struct inversion *inversion);

#endif
