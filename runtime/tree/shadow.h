/* A shadow of the program's stacks: for each slot, the node of the latest call that had it.
 *
 * A call under way has its slot to itself, so that is its node for as long as it lasts, and nothing
 * needs to be done when it ends, however it does. A shadow belongs to an address and not to a
 * thread, so it also holds across any switch of stacks. Only the thread that runs on a stack uses
 * its shadows. All of this may run in a probe. */
#ifndef PROF_TREE_SHADOW_H
#define PROF_TREE_SHADOW_H

#include "arch/machine.h"
#include "arch/tree/layout.h"

#include <assert.h>
#include <stdalign.h>

struct prof_shadow {
    /* The slot, or after a tail call the address of its jump, until a probe at this slot has found
     * out whether it is the callee's. */
    alignas(PROF_CACHE_LINE_SIZE) volatile uintptr_t state;
    struct prof_node *volatile node; /* null if unknown */
    /* After a tail call: where it will return to, and where it went. A direct jump stands for its
     * own target. */
    volatile uintptr_t origin, target;
    uintptr_t slot;
    struct prof_shadow *next;
    struct prof_memo *memo; /* see tree/memo.h; may be null */
};

static_assert(offsetof(struct prof_shadow, state) == PROF_SHADOW_STATE, "layout.h");
static_assert(offsetof(struct prof_shadow, node) == PROF_SHADOW_NODE, "layout.h");
static_assert(offsetof(struct prof_shadow, origin) == PROF_SHADOW_ORIGIN, "layout.h");
static_assert(offsetof(struct prof_shadow, target) == PROF_SHADOW_TARGET, "layout.h");
static_assert(offsetof(struct prof_shadow, slot) == PROF_SHADOW_SLOT, "layout.h");
static_assert(offsetof(struct prof_shadow, next) == PROF_SHADOW_NEXT, "layout.h");
static_assert(offsetof(struct prof_shadow, memo) == PROF_SHADOW_MEMO, "layout.h");

/* The fast paths repeat this, and the searches that use it. */
static inline size_t prof_tree_hash(uintptr_t key, unsigned bits)
{
    return (uint32_t)key * PROF_HASH_FACTOR >> (32 - bits);
}

/* Of no slot, and with no node. */
extern struct prof_shadow prof_no_shadow __attribute__((visibility("hidden")));

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_shadows_start(void);

/* Null if there is none; and from the second, if there is no room for one either. */
struct prof_shadow *prof_shadow_find(uintptr_t slot);
struct prof_shadow *prof_shadow_of(uintptr_t slot);

/* For when calls have been made unseen. */
void prof_shadows_forget(void);

static inline bool prof_shadow_has_jumped(const struct prof_shadow *shadow)
{
    return shadow->state != shadow->slot;
}

#endif
