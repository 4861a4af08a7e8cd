/* Finds the calls that ended without passing a probe. */
#ifndef PROF_PROBE_UNWIND_H
#define PROF_PROBE_UNWIND_H

#include "probe/body.h"
#include "probe/stack.h"

/* Before a call at `place` is pushed, or an event there is handled: ends all that cannot be its
 * callers. `body` is the callee, or null. Returns the innermost frame that is left, which has the
 * same place only if it is making a tail call of the callee. */
struct prof_frame *prof_unwind_for_call(struct prof_stack *stack, uintptr_t place,
                                        const struct prof_body *body);

/* Ends all that the call at `place` has called. Returns its innermost frame, or null. */
struct prof_frame *prof_unwind_to_call(struct prof_stack *stack, uintptr_t place);

/* Control goes on at this stack pointer, after longjmp or in a handler of exceptions. */
void prof_unwind_to_pointer(uintptr_t stack_pointer);

/* Ends the calls on another stack, and empties its range. */
void prof_unwind_range(struct prof_stack *stack, struct prof_range *range,
                       enum prof_passage passage);

#endif
