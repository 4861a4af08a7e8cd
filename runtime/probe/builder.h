/* How the call tree supplies the frames of the stack. */
#ifndef PROF_PROBE_BUILDER_H
#define PROF_PROBE_BUILDER_H

#include "probe/patch.h"

/* A call about to be pushed. */
struct prof_descent {
    const struct prof_probed *probed;
    uintptr_t key;  /* the entry probe's return address; else `probed`, with PROF_KEY_SLOW */
    unsigned calls; /* 0 if it only goes on after a switch of stacks */
};

struct prof_builder {
    /* Counts the call and returns its node. Without room, it returns an overflow node, or null. */
    struct prof_frame *(*descend)(struct prof_frame *parent, const struct prof_descent *descent);
    /* Some functions are no longer prof_probed_is_plain. Runs under the lock. */
    void (*review_keys)(void);
    /* Where probes of each kind lead; null for those that have no fast path. */
    prof_code fast_paths[PROF_TARGET_COUNT];
};

/* For good. Returns false if it is too late, because probes already lead to the observer. Not
 * async-signal-safe; call it without the lock. */
bool prof_probe_build(const struct prof_builder *builder);

/* Whether to probe every function, or only those that the observer selects. Needs a builder. */
void prof_probe_everything(bool everything);

/* Whether the fast paths of the tree may take the function's calls. */
static inline bool prof_probed_is_plain(const struct prof_probed *probed)
{
    return !probed->tag && !probed->watcher && probed->function;
}

/* The innermost call that is under way in this thread, given its stack pointer. It changes
 * nothing. The answer is the stack's root, which has no parent, if there is none. */
struct prof_frame *prof_probe_current(uintptr_t stack_pointer);

/* As prof_probe_stack, from any frame or node outwards. */
size_t prof_frames_read(const struct prof_frame *frame, const struct prof_probed **stack,
                        size_t capacity);

#endif
