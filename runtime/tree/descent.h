/* From a caller's node to its callee's, also once the tree is full. All of this may run in a probe.
 */
#ifndef PROF_TREE_DESCENT_H
#define PROF_TREE_DESCENT_H

#include "probe/body.h"
#include "stacks/frames.h"
#include "tree/node.h"

/* The point from which a call is made. */
struct prof_caller {
    struct prof_node *node; /* of the function that makes it */
    uintptr_t site;         /* as in a node's key; 0 at the start of a stack */
    struct prof_location location;
    uintptr_t condition;
    struct prof_shadow *shadow; /* what the callee's node is to have as its caller_shadow */
    /* The bounds of its stack frame, if that may hold marks. Otherwise 0. */
    uintptr_t low, high;
};

struct prof_callee {
    uintptr_t entry;
    const struct prof_body *body; /* null if it has no probe */
    struct prof_shadow *shadow;
};

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_descent_start(void);

/* Prepares a node that stands for no call, but for the start of a thread's stacks: `kind` is
 * PROF_FRAME_RETURN for whole ones, PROF_FRAME_TRUNCATED or PROF_FRAME_OVERFLOW. */
void prof_root_prepare(struct prof_node *root, enum prof_frame_kind kind, uint32_t thread);

/* The caller of a tail call that the shadow's node has made. Returns false if that node is unknown,
 * or its code is gone. */
bool prof_caller_of_jump(const struct prof_shadow *shadow, struct prof_caller *caller);

/* Returns null if there is no room even for the callee's name. */
struct prof_node *prof_descend(const struct prof_caller *caller, const struct prof_callee *callee);

#endif
