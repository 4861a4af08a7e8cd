/* A thread's stack of probed calls.
 *
 * A call is known by its *place*: the address just below its return address, which is the stack
 * pointer that a probe sees. Return addresses are never rewritten, so calls can end unseen, and
 * places are how later probes find that out.
 *
 * A signal handler may run between any two instructions. So a frame becomes the top while its guard
 * is 0, is filled in, and only then gets its guard; it leaves in the opposite order. Whoever finds
 * a guard of 0 on top takes the frame as live and pushes above it.
 *
 * A handler may also pop frames that are over, and leave its own behind if they jumped to code
 * without probes. So a probe finds its frame once, and does not look at the top again: what has
 * come above that frame since is dropped when the probe stores the new top. */
#ifndef PROF_PROBE_FRAME_H
#define PROF_PROBE_FRAME_H

#include "base/local.h"
#include "probe/layout.h"
#include "probe/probe.h"

#include <assert.h>
#include <stdalign.h>

/* Values of `link`. Lower ones count the tail calls that led to the frame. */
enum {
    PROF_LINK_INLINED = PROF_TAIL_CALL_LIMIT + 1, /* it has its machine function's place */
    PROF_LINK_ATTENDED,                           /* only prof_stack_pop may end it */
};

/* A frame is either a node of the call tree, which lasts, or a spare that calls use in turn. The
 * tree's fast paths touch the first cache line, and the second after a wrong guess. See
 * tree/node.h for the fields marked as the tree's. */
struct prof_frame {
    alignas(64) volatile int64_t guard; /* the place, less the flags of layout.h */
    struct prof_frame *volatile parent;
    volatile uintptr_t key;
    volatile uint64_t calls; /* the tree's */
    /* Under PROF_GUARD_JUMPED, where it went and would return to. An inlined frame notes the code
     * and place of its event instead. */
    volatile uintptr_t target, origin;
    struct prof_frame *volatile sibling; /* the tree's */
    volatile uint32_t mask;              /* the tree's */
    volatile uint8_t link;               /* under PROF_GUARD_LINKED */
    char result_type;                    /* under PROF_GUARD_ENTERED */
    uint16_t segment; /* the tree's: which holds the node, from 1; 0 if it is no node */

    struct prof_frame *volatile *volatile children; /* the tree's */
    const struct prof_probed *volatile probed;
    struct prof_frame *volatile spare; /* for a call made from this one, if that is not a node */
    uint64_t data[2];
    uint32_t tag;                           /* in a root, the number of its thread */
    uint32_t child_count;                   /* the tree's */
    struct prof_frame *volatile only_chain; /* the tree's */
    struct prof_frame *volatile overflow;   /* the tree's */
};

static_assert(sizeof(struct prof_frame) == 128, "two cache lines");
static_assert(offsetof(struct prof_frame, guard) == PROF_FRAME_GUARD, "layout.h");
static_assert(offsetof(struct prof_frame, parent) == PROF_FRAME_PARENT, "layout.h");
static_assert(offsetof(struct prof_frame, key) == PROF_FRAME_KEY, "layout.h");
static_assert(offsetof(struct prof_frame, calls) == PROF_FRAME_CALLS, "layout.h");
static_assert(offsetof(struct prof_frame, target) == PROF_FRAME_TARGET, "layout.h");
static_assert(offsetof(struct prof_frame, origin) == PROF_FRAME_ORIGIN, "layout.h");
static_assert(offsetof(struct prof_frame, sibling) == PROF_FRAME_SIBLING, "layout.h");
static_assert(offsetof(struct prof_frame, mask) == PROF_FRAME_MASK, "layout.h");
static_assert(offsetof(struct prof_frame, link) == PROF_FRAME_LINK, "layout.h");
static_assert(offsetof(struct prof_frame, children) == PROF_FRAME_CHILDREN, "layout.h");
static_assert(offsetof(struct prof_frame, probed) == PROF_FRAME_PROBED, "layout.h");
static_assert(offsetof(struct prof_frame, spare) == PROF_FRAME_SPARE, "layout.h");
static_assert(offsetof(struct prof_frame, data) == PROF_FRAME_DATA, "layout.h");
static_assert(offsetof(struct prof_frame, tag) == PROF_FRAME_TAG, "layout.h");

/* Set in the guard of a call that has made its tail call. If the callee has no probes, nothing
 * tells when the two end, so the guard is negative and fails every test of the fast paths. */
#define PROF_GUARD_JUMPED INT64_MIN

/* Set in a key that the fast path must not match. */
#define PROF_KEY_SLOW ((uintptr_t)1 << 63)

/* Ends each chain of siblings, and is the top of a thread that has no stack. */
extern struct prof_frame prof_no_frame __attribute__((visibility("hidden")));

extern PROF_THREAD_LOCAL struct prof_frame *volatile prof_top_frame
    __attribute__((visibility("hidden")));

static inline uintptr_t prof_guard_place(int64_t guard)
{
    return ((uintptr_t)(guard & INT64_MAX) + PROF_GUARD_FLAGS) & ~(uintptr_t)PROF_GUARD_FLAGS;
}

static inline unsigned prof_guard_flags(int64_t guard)
{
    return -(uint64_t)guard & PROF_GUARD_FLAGS;
}

static inline bool prof_frame_is_node(const struct prof_frame *frame)
{
    return frame->segment;
}

static inline bool prof_frame_is_inlined(const struct prof_frame *frame)
{
    return prof_guard_flags(frame->guard) & PROF_GUARD_LINKED && frame->link == PROF_LINK_INLINED;
}

static inline void prof_frame_prepare(struct prof_frame *frame)
{
    frame->only_chain = &prof_no_frame;
    frame->children = &frame->only_chain;
}

/* Compare-and-swap and addition in one instruction, on words that only this thread and its signal
 * handlers write. They spare the cost of a locked instruction. */
static inline bool prof_swap_word(volatile void *word, uintptr_t expected, uintptr_t desired)
{
    bool swapped;
    __asm__ volatile("cmpxchgq %3, %1"
                     : "=@ccz"(swapped), "+m"(*(volatile uintptr_t *)word), "+a"(expected)
                     : "r"(desired)
                     : "memory");
    return swapped;
}

static inline void prof_add_to_word(volatile uint64_t *word, uint64_t amount)
{
    __asm__ volatile("addq %1, %0" : "+m"(*word) : "er"(amount));
}

#endif
