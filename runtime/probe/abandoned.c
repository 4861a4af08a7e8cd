#include "probe/abandoned.h"

#include "arch/system.h"
#include "probe/jump.h"

#include <signal.h>

/* The least that a thread's stack can have. */
enum { SURELY_SAME_STACK = 16 << 10 };

/* An activation whose state is 0 was being pushed or popped when a signal came. If the handler
 * never returned, it stays so, and ends with its parent. */
static uintptr_t settled_slot(const struct prof_activation *activation)
{
    while (!activation->state)
        activation = activation->parent;
    return prof_state_slot(activation->state);
}

/* Whether a call that has jumped away may still be under way, seen from further down. */
static bool still_returns_to_origin(const struct prof_activation *activation, uintptr_t slot,
                                    uintptr_t from)
{
    uintptr_t word = slot + sizeof(uintptr_t);
    if (word < from)
        return false;
    /* It could be on the stack of a coroutine that has since been freed. */
    if (word - from > SURELY_SAME_STACK && !prof_is_readable(word))
        return false;
    return *(const uintptr_t *)word == activation->origin;
}

struct prof_activation *prof_innermost_activation(uintptr_t stack_pointer)
{
    struct prof_activation *activation = prof_top_activation;
    while (activation->parent && activation->state < 0) {
        uintptr_t slot = prof_state_slot(activation->state);
        if (still_returns_to_origin(activation, slot, stack_pointer))
            break;
        while (prof_state_slot(activation->state) == slot)
            activation = activation->parent;
    }
    return activation;
}

/* The state is one that the activation had while it was the top. */
static struct prof_activation *read_top(int64_t *state)
{
    for (;;) {
        struct prof_activation *top = prof_top_activation;
        *state = top->state;
        if (top == prof_top_activation)
            return top;
    }
}

/* Ends the activations on top whose slots lie in [low, high), and returns the next. */
static struct prof_activation *end_between(struct prof_stack *stack, uintptr_t low, uintptr_t high,
                                           enum prof_passage passage)
{
    for (;;) {
        int64_t state;
        struct prof_activation *top = read_top(&state);
        uintptr_t slot = state ? prof_state_slot(state) : settled_slot(top);
        if (slot < low || slot >= high)
            return top;
        prof_stack_pop(stack, top, state, passage);
    }
}

void prof_abandon_range(struct prof_stack *stack, struct prof_range *range,
                        enum prof_passage passage)
{
    struct prof_range former = *range;
    end_between(stack, former.low, former.high, passage);
    range->high = 0;
    /* A signal handler may have left an activation there just before, which nothing else would end.
     */
    end_between(stack, former.low, former.high, passage);
}

/* A handler may run on the kernel's alternate stack, or have been moved to the program's. */
static bool enter_signal_stack(struct prof_stack *stack, uintptr_t slot)
{
    stack_t current = prof_local.thread->signal_stack.claimed;
    if (!prof_stack_holds(&current, slot) &&
        (PROF_SYSTEM(sigaltstack, NULL, &current) != 0 || !prof_stack_holds(&current, slot)))
        return false;
    uintptr_t low = (uintptr_t)current.ss_sp;
    stack->handler = (struct prof_range){low, low + current.ss_size};
    return true;
}

/* Leaves the other stacks that do not hold the slot, and returns the lowest address of the one
 * that does, or 0: activations further down are on another stack, and are not over. Only the kernel
 * knows whether a slot that seems to end calls belongs to a signal handler instead. */
static uintptr_t find_floor(struct prof_stack *stack, uintptr_t slot, bool ask_kernel)
{
    if (stack->handler.high) {
        if (prof_range_holds(&stack->handler, slot))
            return stack->handler.low;
        prof_abandon_range(stack, &stack->handler, PROF_PASSAGE_UNWOUND);
    }
    bool in_context = prof_range_holds(&stack->context, slot);
    bool leaves_context = stack->context.high && !in_context;
    uintptr_t floor = in_context ? stack->context.low : 0;
    uintptr_t top = settled_slot(prof_top_activation);
    if (ask_kernel && (leaves_context || (top < slot && top >= floor)) &&
        enter_signal_stack(stack, slot))
        return stack->handler.low;
    if (leaves_context)
        prof_abandon_range(stack, &stack->context, PROF_PASSAGE_UNWOUND);
    return floor;
}

/* Whether a handler on the alternate stack has run since find_floor, and left an activation there.
 */
static bool is_left_by_handler(const struct prof_stack *stack, uintptr_t top_slot, uintptr_t slot)
{
    return prof_range_holds(&stack->handler, top_slot) && !prof_range_holds(&stack->handler, slot);
}

static bool jumps_to(const struct prof_activation *activation, uintptr_t slot,
                     const struct prof_body *body)
{
    return body && ((const uintptr_t *)slot)[1] == activation->origin &&
           prof_jump_reached(activation->target) == body;
}

struct prof_activation *prof_settle_for_call(struct prof_stack *stack, uintptr_t slot,
                                             const struct prof_body *body)
{
    struct prof_activation *top = prof_top_activation;
    if (top->state > (int64_t)slot && !stack->handler.high)
        return top;
    uintptr_t floor = find_floor(stack, slot, true);
    for (;;) {
        int64_t state;
        top = read_top(&state);
        uintptr_t top_slot = prof_state_slot(state);
        if (is_left_by_handler(stack, top_slot, slot)) {
            prof_abandon_range(stack, &stack->handler, PROF_PASSAGE_UNWOUND);
            continue;
        }
        if (!state || top_slot < floor)
            return top;
        if (top_slot > slot && (state > 0 || still_returns_to_origin(top, top_slot, slot)))
            return top;
        if (top_slot == slot && state < 0 && jumps_to(top, slot, body))
            return top;
        end_between(stack, top_slot, top_slot + 1, PROF_PASSAGE_UNWOUND);
    }
}

static bool has_activation(uintptr_t slot)
{
    const struct prof_activation *activation = prof_top_activation;
    while (prof_state_slot(activation->state) < slot)
        activation = activation->parent;
    return prof_state_slot(activation->state) == slot;
}

struct prof_activation *prof_settle_to_call(struct prof_stack *stack, uintptr_t slot)
{
    struct prof_activation *top = prof_top_activation;
    if (prof_state_slot(top->state) == slot)
        return top;
    do
        top = end_between(stack, has_activation(slot) ? 0 : find_floor(stack, slot, true), slot,
                          PROF_PASSAGE_UNWOUND);
    while (is_left_by_handler(stack, settled_slot(top), slot));
    return settled_slot(top) == slot ? top : NULL;
}

void prof_settle_to_pointer(uintptr_t stack_pointer)
{
    struct prof_stack *stack = prof_stack_own();
    if (!stack)
        return;
    struct prof_activation *before = prof_top_activation;
    uintptr_t slot = stack_pointer - sizeof(uintptr_t);
    if (before->state > (int64_t)slot && !stack->handler.high && !stack->context.high)
        return;
    uintptr_t floor = find_floor(stack, slot, false);
    for (;;) {
        struct prof_activation *top = end_between(stack, floor, slot, PROF_PASSAGE_UNWOUND);
        /* A signal handler is being left, so the probe that it interrupted will never finish. */
        if (top->state || top == before)
            return;
        prof_stack_pop(stack, top, 0, PROF_PASSAGE_UNWOUND);
    }
}
