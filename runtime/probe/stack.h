/* Pushing and popping frames. All of this runs inside probes. */
#ifndef PROF_PROBE_STACK_H
#define PROF_PROBE_STACK_H

#include "core/thread.h"
#include "probe/builder.h"
#include "probe/watch.h"

/* Addresses of a stack other than the thread's own. It is empty while the thread is not on one. */
struct prof_range {
    uintptr_t low, high;
};

/* What prof_thread.stack points to. */
struct prof_stack {
    struct prof_frame root;    /* its `spare` is the first of the thread's spares */
    struct prof_range handler; /* an alternate signal stack */
    struct prof_range context; /* of swapcontext */
    struct prof_frame *volatile watched_frame;
    struct prof_watched_call watched;
    /* For the tree, or null: the node that the latest call with the same return address and place
     * led to, by a hash of those. A guess is checked against the top, but finding it does not wait
     * for the top as a search among its children does; that wait is much of what a call costs. */
    struct prof_frame **guesses;
};

/* Each is null until set, and then stays. */
extern const struct prof_builder *prof_stack_builder __attribute__((visibility("hidden")));
extern const struct prof_observer *prof_stack_observer __attribute__((visibility("hidden")));

/* Whether the observer has ever selected anything. */
extern bool prof_stack_has_selection __attribute__((visibility("hidden")));

static inline bool prof_range_holds(const struct prof_range *range, uintptr_t address)
{
    return address >= range->low && address < range->high;
}

/* Before the first probe leads to the builder. */
void prof_stack_prepare_guesses(void);

/* The calling thread's stack, or null if it has none. */
static inline struct prof_stack *prof_stack_own(void)
{
    return prof_top_frame == &prof_no_frame ? NULL : prof_local.thread->stack;
}

/* As prof_stack_own, but gives the thread a stack if it can have one. */
struct prof_stack *prof_stack_open(void);

/* Ends every call of the calling thread. */
void prof_stack_close(void);

/* Makes a frame above `parent` the top and returns it, for the caller to fill in and give its
 * guard. Returns null if there is no memory. */
struct prof_frame *prof_stack_push(struct prof_stack *stack, struct prof_frame *parent,
                                   const struct prof_descent *descent);

/* Ends the top frame, unless a signal handler has done so since its guard was read. `result` is
 * what the machine function returns, if it is doing so. */
void prof_stack_pop(struct prof_stack *stack, struct prof_frame *frame, int64_t guard,
                    enum prof_passage passage, const uint64_t *result);

/* Tells the observer of a frame's enter, if its function is selected. */
void prof_frame_announce(struct prof_frame *frame, enum prof_passage passage,
                         const struct prof_values *arguments);

/* Tells the observer of a frame's leave, if it heard the enter. The frame stays. */
void prof_frame_dismiss(struct prof_frame *frame, enum prof_passage passage,
                        const struct prof_values *result);

#endif
