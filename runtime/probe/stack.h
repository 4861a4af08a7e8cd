/* Pushing and popping activations. All of this runs inside probes. */
#ifndef PROF_PROBE_STACK_H
#define PROF_PROBE_STACK_H

#include "core/thread.h"
#include "probe/activation.h"

/* Addresses of a stack other than the thread's own. It is empty while the thread is not on one. */
struct prof_range {
    uintptr_t low, high;
};

/* What prof_thread.stack points to. */
struct prof_stack {
    struct prof_activation root;
    struct prof_range handler; /* an alternate signal stack */
    struct prof_range context; /* of swapcontext */
};

/* Null until it is set, and then it stays. */
extern const struct prof_observer *prof_stack_observer __attribute__((visibility("hidden")));

/* Whether any function has ever been followed. */
extern bool prof_stack_is_in_use __attribute__((visibility("hidden")));

static inline bool prof_range_holds(const struct prof_range *range, uintptr_t address)
{
    return address >= range->low && address < range->high;
}

/* The calling thread's stack, or null if it has none. */
static inline struct prof_stack *prof_stack_own(void)
{
    return prof_top_activation == &prof_no_activation ? NULL : prof_local.thread->stack;
}

/* As prof_stack_own, but gives the thread a stack if it can have one. */
struct prof_stack *prof_stack_open(void);

/* Ends every call of the calling thread. */
void prof_stack_close(void);

/* Makes an activation above `parent` the top and returns it, for the caller to fill in and give its
 * state. Returns null if there is no memory. */
struct prof_activation *prof_stack_push(struct prof_activation *parent,
                                        const struct prof_probed *probed);

/* Ends the top activation, unless a signal handler has done so since its state was read. */
void prof_stack_pop(struct prof_stack *stack, struct prof_activation *activation, int64_t state,
                    enum prof_passage passage);

/* Tells the observer of an activation's enter, if its function is selected. */
void prof_activation_announce(struct prof_activation *activation, enum prof_passage passage,
                              const struct prof_values *arguments);

/* Tells the observer of an activation's leave, if it heard the enter. The activation stays. */
void prof_activation_dismiss(struct prof_activation *activation, enum prof_passage passage,
                             const struct prof_values *result);

#endif
