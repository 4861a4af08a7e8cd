/* What probes do for the tree when no fast path applies. The fast paths only repeat what this has
 * found out, so it is all that a port needs. */
#ifndef PROF_TREE_COUNT_H
#define PROF_TREE_COUNT_H

#include "arch/probe/registers.h"
#include "probe/body.h"
#include "tree/node.h"

/* Whether probes keep the shadows. They count even during a pause, so that they need no test. */
extern volatile bool prof_tree_is_on __attribute__((visibility("hidden")));

/* True but in tests, which compare the fast paths with this code. */
extern bool prof_tree_makes_guesses __attribute__((visibility("hidden")));

/* Calls for whose very name there was no room. */
extern _Atomic uint64_t prof_tree_lost_calls __attribute__((visibility("hidden")));

/* Members of struct prof_counter. */
void prof_tree_enter(const struct prof_body *body, const uintptr_t *slot,
                     const uint64_t *registers);
void prof_tree_jump(const uintptr_t *slot, const uint64_t *registers);
void prof_tree_review(void);

/* For hooks: the node of the call that the hook serves, given PROF_OWN_ARRIVAL(). It counts
 * nothing, and mostly takes a few dozen instructions. Returns null if there is no room. */
struct prof_node *prof_tree_hooked_call(const struct prof_arrival *arrival);

#endif
