/* Finds the calls that ended without passing a probe. */
#ifndef PROF_PROBE_ABANDONED_H
#define PROF_PROBE_ABANDONED_H

#include "probe/body.h"
#include "probe/stack.h"

/* Before a call at `slot` is pushed, or an event there is handled: ends all that cannot be its
 * callers. `body` is the callee, or null. Returns the innermost activation that is left, which has
 * the same slot only if it is making a tail call of the callee. */
struct prof_activation *prof_settle_for_call(struct prof_stack *stack, uintptr_t slot,
                                             const struct prof_body *body);

/* Ends all that the call at `slot` has called. Returns its innermost activation, or null. */
struct prof_activation *prof_settle_to_call(struct prof_stack *stack, uintptr_t slot);

/* Control goes on at this stack pointer, after longjmp or in a handler of exceptions. */
void prof_settle_to_pointer(uintptr_t stack_pointer);

/* The innermost call that is under way in this thread, given its stack pointer. It changes nothing.
 * The answer is the stack's root, which has no parent, if there is none. */
struct prof_activation *prof_innermost_activation(uintptr_t stack_pointer);

/* Ends the calls on another stack, and empties its range. */
void prof_abandon_range(struct prof_stack *stack, struct prof_range *range,
                        enum prof_passage passage);

#endif
