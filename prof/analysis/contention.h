/* The view of locks: the tree of model/locks.h, taken apart. */
#ifndef PROF_ANALYSIS_CONTENTION_H
#define PROF_ANALYSIS_CONTENTION_H

#include "model/locks.h"
#include "model/profile.h"

struct lock_row {
    uint32_t lock;
    enum lock_kind kind;
    struct tree stacks[ROLE_COUNT];
};

/* Empty when zeroed. */
struct contention {
    /* The longest waits first. Condition variables come last, as idle threads wait for those. */
    LIST(struct lock_row) rows;
    struct weight total;
};

/* Leaves out the locks whose waiters have less than this percentage of all. */
void contention_build(struct contention *contention, struct profile *profile,
                      const struct tree *locks, double min_percent);
void contention_free(struct contention *contention);

/* For all the locks of a profile. */
int64_t waiting_for_locks(const struct profile *profile);

static inline struct weight lock_waiting(const struct lock_row *row)
{
    return tree_node(&row->stacks[ROLE_WAITER], TREE_ROOT)->total;
}

#endif
