#include "probe/unwind.h"

#include "arch/system.h"
#include "probe/jump.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>

/* The least that a thread's stack can have. */
enum { SURELY_SAME_STACK = 16 << 10 };

/* A frame whose guard is 0 was being pushed or popped when a signal came. If the handler never
 * returned, it stays so, and ends with its parent. */
static uintptr_t settled_place(const struct prof_frame *frame)
{
    while (!frame->guard)
        frame = frame->parent;
    return prof_guard_place(frame->guard);
}

/* The kernel reads the word to compare it, and is asked to wake and move no waiter. */
static bool is_readable(uintptr_t address)
{
    return PROF_SYSTEM(futex, address, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0, address, 0) != -EFAULT;
}

/* Whether a call that has jumped away may still be under way, seen from further down. */
static bool still_returns_to_origin(const struct prof_frame *frame, uintptr_t place, uintptr_t from)
{
    uintptr_t slot = place + sizeof(uintptr_t);
    if (slot < from)
        return false;
    /* It could be on the stack of a coroutine that has since been freed. */
    if (slot - from > SURELY_SAME_STACK && !is_readable(slot))
        return false;
    return *(const uintptr_t *)slot == frame->origin;
}

struct prof_frame *prof_probe_current(uintptr_t stack_pointer)
{
    struct prof_frame *frame = prof_top_frame;
    while (frame->parent && frame->guard < 0) {
        uintptr_t place = prof_guard_place(frame->guard);
        if (still_returns_to_origin(frame, place, stack_pointer))
            break;
        while (prof_guard_place(frame->guard) == place)
            frame = frame->parent;
    }
    return frame;
}

/* The guard is one that the frame had while it was the top. */
static struct prof_frame *read_top(int64_t *guard)
{
    for (;;) {
        struct prof_frame *top = prof_top_frame;
        *guard = top->guard;
        if (top == prof_top_frame)
            return top;
    }
}

/* Ends the frames on top whose places lie in [low, high), and returns the next. */
static struct prof_frame *end_between(struct prof_stack *stack, uintptr_t low, uintptr_t high,
                                      enum prof_passage passage)
{
    for (;;) {
        int64_t guard;
        struct prof_frame *top = read_top(&guard);
        uintptr_t place = guard ? prof_guard_place(guard) : settled_place(top);
        if (place < low || place >= high)
            return top;
        prof_stack_pop(stack, top, guard, passage, NULL);
    }
}

void prof_unwind_range(struct prof_stack *stack, struct prof_range *range,
                       enum prof_passage passage)
{
    struct prof_range former = *range;
    end_between(stack, former.low, former.high, passage);
    range->high = 0;
    /* A signal handler may have left a frame there just before, which nothing else would end. */
    end_between(stack, former.low, former.high, passage);
}

static bool enter_signal_stack(struct prof_stack *stack, uintptr_t place)
{
    stack_t current;
    if (PROF_SYSTEM(sigaltstack, NULL, &current) != 0 || current.ss_flags & SS_DISABLE)
        return false;
    struct prof_range range = {(uintptr_t)current.ss_sp,
                               (uintptr_t)current.ss_sp + current.ss_size};
    if (!prof_range_holds(&range, place))
        return false;
    stack->handler = range;
    return true;
}

/* Leaves the other stacks that do not hold the place, and returns the lowest address of the one
 * that does, or 0: frames further down are on another stack, and are not over. Only the kernel
 * knows whether a place that seems to end calls belongs to a signal handler instead. */
static uintptr_t find_floor(struct prof_stack *stack, uintptr_t place, bool ask_kernel)
{
    if (stack->handler.high) {
        if (prof_range_holds(&stack->handler, place))
            return stack->handler.low;
        prof_unwind_range(stack, &stack->handler, PROF_PASSAGE_UNWOUND);
    }
    bool in_context = prof_range_holds(&stack->context, place);
    bool leaves_context = stack->context.high && !in_context;
    uintptr_t floor = in_context ? stack->context.low : 0;
    uintptr_t top = settled_place(prof_top_frame);
    if (ask_kernel && (leaves_context || (top < place && top >= floor)) &&
        enter_signal_stack(stack, place))
        return stack->handler.low;
    if (leaves_context)
        prof_unwind_range(stack, &stack->context, PROF_PASSAGE_UNWOUND);
    return floor;
}

/* Whether a handler on the alternate stack has run since find_floor, and left a frame there. */
static bool is_left_by_handler(const struct prof_stack *stack, uintptr_t top_place, uintptr_t place)
{
    return prof_range_holds(&stack->handler, top_place) &&
           !prof_range_holds(&stack->handler, place);
}

static bool jumps_to(const struct prof_frame *frame, uintptr_t place, const struct prof_body *body)
{
    return body && ((const uintptr_t *)place)[1] == frame->origin &&
           prof_jump_led_to(frame->target, body);
}

struct prof_frame *prof_unwind_for_call(struct prof_stack *stack, uintptr_t place,
                                        const struct prof_body *body)
{
    struct prof_frame *top = prof_top_frame;
    if (top->guard > (int64_t)place && !stack->handler.high)
        return top;
    uintptr_t floor = find_floor(stack, place, true);
    for (;;) {
        int64_t guard;
        top = read_top(&guard);
        uintptr_t top_place = prof_guard_place(guard);
        if (is_left_by_handler(stack, top_place, place)) {
            prof_unwind_range(stack, &stack->handler, PROF_PASSAGE_UNWOUND);
            continue;
        }
        if (!guard || top_place < floor)
            return top;
        if (top_place > place && (guard > 0 || still_returns_to_origin(top, top_place, place)))
            return top;
        if (top_place == place && guard < 0 && jumps_to(top, place, body))
            return top;
        end_between(stack, top_place, top_place + 1, PROF_PASSAGE_UNWOUND);
    }
}

static bool has_frame(uintptr_t place)
{
    const struct prof_frame *frame = prof_top_frame;
    while (prof_guard_place(frame->guard) < place)
        frame = frame->parent;
    return prof_guard_place(frame->guard) == place;
}

struct prof_frame *prof_unwind_to_call(struct prof_stack *stack, uintptr_t place)
{
    struct prof_frame *top = prof_top_frame;
    if (prof_guard_place(top->guard) == place)
        return top;
    do
        top = end_between(stack, has_frame(place) ? 0 : find_floor(stack, place, true), place,
                          PROF_PASSAGE_UNWOUND);
    while (is_left_by_handler(stack, settled_place(top), place));
    return settled_place(top) == place ? top : NULL;
}

void prof_unwind_to_pointer(uintptr_t stack_pointer)
{
    struct prof_stack *stack = prof_stack_own();
    if (!stack)
        return;
    struct prof_frame *before = prof_top_frame;
    uintptr_t place = stack_pointer - sizeof(uintptr_t);
    if (before->guard > (int64_t)place && !stack->handler.high && !stack->context.high)
        return;
    uintptr_t floor = find_floor(stack, place, false);
    for (;;) {
        struct prof_frame *top = end_between(stack, floor, place, PROF_PASSAGE_UNWOUND);
        /* A signal handler is being left, so the probe that it interrupted will never finish. */
        if (top->guard || top == before)
            return;
        prof_stack_pop(stack, top, 0, PROF_PASSAGE_UNWOUND, NULL);
    }
}
