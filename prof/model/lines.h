/* What each line of the source cost, and whom it called. */
#ifndef PROF_MODEL_LINES_H
#define PROF_MODEL_LINES_H

#include "model/weight.h"

struct profile;

/* A mark's lines are its owner's. */
struct line_key {
    uint32_t function;
    uint32_t callee;  /* called or inlined there; 0 for the line's own code */
    const char *file; /* in the profile's pool; empty if unknown */
    uint32_t number;  /* 0 if unknown */
};

/* The entries of one line add up to its figures. Totals leave out what ran while the same line was
 * already on the stack, so recursion is not counted twice. */
struct source_line {
    struct line_key key;
    bool counted; /* `calls` is known */
    bool calls_incomplete;
    int64_t calls;
    struct weight self; /* only without a callee */
    struct weight total;
    struct heap_use self_heap; /* likewise */
    struct heap_use total_heap;
};

/* Finds or adds the entry of profile.lines. Entries may move in memory. */
struct source_line *profile_line(struct profile *profile, struct line_key key);

/* Adds the figures, and leaves the key alone. */
void line_add(struct source_line *sum, const struct source_line *part);
void line_subtract(struct source_line *sum, const struct source_line *part);

#endif
