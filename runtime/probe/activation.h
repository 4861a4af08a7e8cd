/* A thread's stack of the calls that are followed from entry to exit, for a trace.
 *
 * A call is known by its slot (arch/probe/registers.h). Return addresses are never rewritten, so
 * calls can end unseen, and slots are how later probes find that out.
 *
 * A signal handler may run between any two instructions. So an activation becomes the top while its
 * state is 0, is filled in, and only then gets its state; it leaves in the opposite order. Whoever
 * finds a state of 0 on top takes the activation as live and pushes above it.
 *
 * A handler may also pop activations that are over, and leave its own behind if they jumped to code
 * without probes. So a probe finds its activation once, and does not look at the top again: what
 * has come above it since is dropped when the probe stores the new top. */
#ifndef PROF_PROBE_ACTIVATION_H
#define PROF_PROBE_ACTIVATION_H

#include "arch/probe/layout.h"
#include "arch/probe/registers.h"
#include "base/local.h"
#include "probe/probe.h"

#include <assert.h>

/* Values of `link`. Lower ones count the tail calls that led to the activation. */
enum {
    PROF_LINK_INLINED = PROF_TAIL_CALL_LIMIT + 1, /* it has its machine function's slot */
    PROF_LINK_ATTENDED,                           /* only prof_stack_pop may end it */
};

/* Each is used in turn by all the calls at one depth. */
struct prof_activation {
    volatile int64_t state; /* the slot, less the flags of layout.h */
    struct prof_activation *parent;
    struct prof_activation *volatile spare; /* for a call made from this one */
    const struct prof_probed *volatile probed;
    uint32_t tag;
    volatile uint8_t link; /* under PROF_STATE_LINKED */
    char result_type;      /* under PROF_STATE_ENTERED */
    /* Under PROF_STATE_JUMPED, where it went and would return to. An inlined function notes the
     * code and slot of its event instead. */
    volatile uintptr_t target, origin;
    uint64_t data[2];
};

static_assert(offsetof(struct prof_activation, state) == PROF_ACTIVATION_STATE, "layout.h");
static_assert(offsetof(struct prof_activation, parent) == PROF_ACTIVATION_PARENT, "layout.h");
static_assert(offsetof(struct prof_activation, spare) == PROF_ACTIVATION_SPARE, "layout.h");
static_assert(offsetof(struct prof_activation, probed) == PROF_ACTIVATION_PROBED, "layout.h");
static_assert(offsetof(struct prof_activation, tag) == PROF_ACTIVATION_TAG, "layout.h");

/* Set in the state of a call that has made its tail call. If the callee has no probes, nothing
 * tells when the two end, so the state is negative and fails every test of the fast paths. */
#define PROF_STATE_JUMPED INT64_MIN

/* The top of a thread that has no stack. */
extern struct prof_activation prof_no_activation __attribute__((visibility("hidden")));

extern PROF_THREAD_LOCAL struct prof_activation *volatile prof_top_activation
    __attribute__((visibility("hidden")));

static inline uintptr_t prof_state_slot(int64_t state)
{
    return ((uintptr_t)(state & INT64_MAX) + PROF_STATE_FLAGS) & ~(uintptr_t)PROF_STATE_FLAGS;
}

static inline unsigned prof_state_flags(int64_t state)
{
    return -(uint64_t)state & PROF_STATE_FLAGS;
}

static inline bool prof_activation_is_inlined(const struct prof_activation *activation)
{
    return prof_state_flags(activation->state) & PROF_STATE_LINKED &&
           activation->link == PROF_LINK_INLINED;
}

#endif
