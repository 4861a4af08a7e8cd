#include "probe/calls.h"

#include "probe/abandoned.h"
#include "probe/counter.h"
#include "probe/jump.h"

/* Returns how many tail calls lead to the one being made, itself included. Past the limit, the
 * caller gives way to its own. */
static unsigned extend_chain(struct prof_stack *stack, struct prof_activation **caller,
                             uintptr_t slot)
{
    unsigned length = 0;
    for (const struct prof_activation *activation = *caller;
         prof_state_slot(activation->state) == slot; activation = activation->parent)
        length += !prof_activation_is_inlined(activation);
    while (length > PROF_TAIL_CALL_LIMIT) {
        struct prof_activation *top = *caller;
        *caller = top->parent;
        length -= !prof_activation_is_inlined(top);
        prof_stack_pop(stack, top, top->state, PROF_PASSAGE_TAIL);
    }
    return length;
}

static void begin_followed(const struct prof_body *body, const uintptr_t *slot)
{
    struct prof_stack *stack = prof_stack_open();
    if (!stack)
        return;
    struct prof_activation *caller = prof_settle_for_call(stack, (uintptr_t)slot, body);
    unsigned link = extend_chain(stack, &caller, (uintptr_t)slot);

    const struct prof_probed *probed = body->probed;
    struct prof_activation *activation = prof_stack_push(caller, probed);
    if (!activation)
        return;
    if (stack->handler.high)
        link = PROF_LINK_ATTENDED;
    activation->link = link;
    activation->state = (int64_t)slot - (link ? PROF_STATE_LINKED : 0);
    if (probed->tag && !body->has_event)
        prof_activation_announce(activation, PROF_PASSAGE_NORMAL, NULL);
}

void prof_call_begin(const uintptr_t *slot, const uint64_t *registers)
{
    const struct prof_body *body = prof_body_at((const unsigned char *)*slot - PROF_PROBE_SIZE);
    if (!body)
        return;
    if (prof_probe_counter)
        prof_probe_counter->enter(body, slot, registers);
    if (body->role == PROF_BODY_FUNCTION && body->probed->is_followed)
        begin_followed(body, slot);
}

static void end_chain(struct prof_stack *stack, struct prof_activation *top, uintptr_t slot)
{
    for (;;) {
        struct prof_activation *parent = top->parent;
        int64_t state = top->state;
        if (prof_state_slot(state) != slot)
            return;
        prof_stack_pop(stack, top, state, PROF_PASSAGE_NORMAL);
        top = parent;
    }
}

void prof_call_end(const uintptr_t *slot)
{
    struct prof_stack *stack = prof_stack_own();
    struct prof_activation *top = stack ? prof_settle_to_call(stack, (uintptr_t)slot) : NULL;
    if (top)
        end_chain(stack, top, (uintptr_t)slot);
}

/* The observer must not wait for a leave that no probe may ever report. */
static void dismiss_chain(struct prof_activation *activation, uintptr_t slot)
{
    for (; prof_state_slot(activation->state) == slot; activation = activation->parent)
        prof_activation_dismiss(activation, PROF_PASSAGE_TAIL, NULL);
}

void prof_call_jump(const uintptr_t *slot, const uint64_t *registers)
{
    if (prof_probe_counter)
        prof_probe_counter->jump(slot, registers);
    struct prof_stack *stack = prof_stack_own();
    struct prof_activation *top = stack ? prof_settle_to_call(stack, (uintptr_t)slot) : NULL;
    if (!top)
        return;
    uintptr_t target = prof_jump_target((const unsigned char *)*slot, registers);
    const struct prof_body *callee = prof_jump_callee(target);
    bool is_followed = callee && callee->probed->is_followed;
    if (is_followed && callee->role == PROF_BODY_PART)
        return;
    if (!is_followed || !callee->probed->tag) {
        dismiss_chain(top, (uintptr_t)slot);
        end_chain(stack, top, (uintptr_t)slot);
        return;
    }
    top->target = target;
    top->origin = slot[1];
    top->state |= PROF_STATE_JUMPED;
}

void prof_call_resume(const uintptr_t *slot)
{
    prof_settle_to_pointer((uintptr_t)(slot + 1));
}
