/* A tree's allocations, by type. */
#ifndef PROF_ANALYSIS_CLASSES_H
#define PROF_ANALYSIS_CLASSES_H

#include "model/tree.h"

struct class_row {
    const char *name; /* "<untyped>" where the type is not known */
    struct heap_use use;
    int64_t amount; /* in the tree's unit */
};

/* The heaviest first. */
struct classes {
    LIST(struct class_row) rows;
    struct heap_use total;
};

/* Types lighter than `amount` count in the total only. */
void classes_build(struct classes *classes, const struct tree *tree, uint64_t amount);
void classes_free(struct classes *classes);

#endif
