/* Finds the node from which a call comes. All of this may run in a probe. */
#ifndef PROF_TREE_CALLERS_H
#define PROF_TREE_CALLERS_H

#include "arch/probe/registers.h"
#include "tree/descent.h"
#include "tree/thread.h"

/* It knows nothing of tail calls at the arrival's own slot. */
void prof_caller_find(struct prof_tree_thread *own, const struct prof_arrival *arrival,
                      struct prof_caller *caller);

/* For a callee without probes, which has this shadow or null: if the call first went to a function
 * that jumped on, makes that one the caller. */
bool prof_caller_follow_jump(struct prof_caller *caller, const struct prof_shadow *shadow);

#endif
