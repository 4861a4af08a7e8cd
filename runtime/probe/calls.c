#include "probe/calls.h"

#include "probe/body.h"
#include "probe/jump.h"
#include "probe/unwind.h"

/* Returns how many tail calls lead to the one being made, itself included. Past the limit, the
 * caller gives way to its own. */
static unsigned extend_chain(struct prof_stack *stack, struct prof_frame **caller, uintptr_t place)
{
    unsigned length = 0;
    for (const struct prof_frame *frame = *caller; prof_guard_place(frame->guard) == place;
         frame = frame->parent)
        length += !prof_frame_is_inlined(frame);
    while (length > PROF_TAIL_CALL_LIMIT) {
        struct prof_frame *top = *caller;
        *caller = top->parent;
        length -= !prof_frame_is_inlined(top);
        prof_stack_pop(stack, top, top->guard, PROF_PASSAGE_TAIL, NULL);
    }
    return length;
}

static void begin_watch(struct prof_stack *stack, struct prof_frame *frame,
                        const uint64_t *registers)
{
    stack->watched_frame = frame;
    stack->watched = (struct prof_watched_call){
        .watcher = frame->probed->watcher,
        .arguments = {registers[PROF_RDI], registers[PROF_RSI], registers[PROF_RDX]},
    };
    stack->watched.watcher->begin(&stack->watched);
}

void prof_call_begin(const uintptr_t *place, const uint64_t *registers)
{
    const unsigned char *entry = (const unsigned char *)*place - PROF_PROBE_SIZE;
    const struct prof_body *body = prof_body_at(entry);
    struct prof_stack *stack = prof_stack_open();
    if (!body || !stack)
        return;
    struct prof_frame *caller = prof_unwind_for_call(stack, (uintptr_t)place, body);
    unsigned link = extend_chain(stack, &caller, (uintptr_t)place);

    const struct prof_probed *probed = body->probed;
    struct prof_frame *frame =
        prof_stack_push(stack, caller, &(struct prof_descent){probed, *place, 1});
    if (!frame)
        return;
    bool watched = probed->watcher && !stack->watched_frame;
    if (watched || stack->handler.high)
        link = PROF_LINK_ATTENDED;
    frame->link = link;
    frame->guard = (int64_t)place - (link ? PROF_GUARD_LINKED : 0);
    if (watched)
        begin_watch(stack, frame, registers);
    if (probed->tag && !body->has_event)
        prof_frame_announce(frame, PROF_PASSAGE_NORMAL, NULL);
}

static void end_chain(struct prof_stack *stack, struct prof_frame *top, uintptr_t place,
                      const uint64_t *result)
{
    for (;;) {
        struct prof_frame *parent = top->parent;
        int64_t guard = top->guard;
        if (prof_guard_place(guard) != place)
            return;
        prof_stack_pop(stack, top, guard, PROF_PASSAGE_NORMAL, result);
        top = parent;
    }
}

void prof_call_end(const uintptr_t *place, const uint64_t *registers)
{
    struct prof_stack *stack = prof_stack_own();
    struct prof_frame *top = stack ? prof_unwind_to_call(stack, (uintptr_t)place) : NULL;
    if (top)
        end_chain(stack, top, (uintptr_t)place, &registers[PROF_RAX]);
}

static bool is_observed(uintptr_t target)
{
    const struct prof_body *body = prof_jump_callee(target);
    return body && body->probed->tag;
}

/* The observer must not wait for a leave that no probe may ever report. */
static void dismiss_chain(struct prof_frame *frame, uintptr_t place)
{
    for (; prof_guard_place(frame->guard) == place; frame = frame->parent)
        prof_frame_dismiss(frame, PROF_PASSAGE_TAIL, NULL);
}

void prof_call_jump(const uintptr_t *place, const uint64_t *registers)
{
    struct prof_stack *stack = prof_stack_own();
    struct prof_frame *top = stack ? prof_unwind_to_call(stack, (uintptr_t)place) : NULL;
    if (!top)
        return;
    uintptr_t target = prof_jump_target((const unsigned char *)*place, registers);
    if (prof_stack_has_selection && !is_observed(target)) {
        dismiss_chain(top, (uintptr_t)place);
        if (!prof_stack_builder) {
            end_chain(stack, top, (uintptr_t)place, NULL);
            return;
        }
    }
    top->target = target;
    top->origin = place[1];
    top->guard |= PROF_GUARD_JUMPED;
}

void prof_call_resume(const uintptr_t *place, const uint64_t *registers)
{
    (void)registers;
    prof_unwind_to_pointer((uintptr_t)(place + 1));
}
