#include "probe/stack.h"

#include "arch/call_out.h"
#include "arch/calls.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "probe/abandoned.h"

/* Above every slot. */
#define ROOT_STATE ((int64_t)1 << 62)

struct prof_activation prof_no_activation = {.state = PROF_STATE_JUMPED | PROF_STATE_FLAGS};
PROF_THREAD_LOCAL struct prof_activation *volatile prof_top_activation = &prof_no_activation;
const struct prof_observer *prof_stack_observer;
bool prof_stack_is_in_use;

static void note_lost_call(void *unused)
{
    (void)unused;
    prof_note_loss(PROF_LOSS_TREE, 1, "calls left out of traces for lack of memory");
}

/* These two are core functions, which may use any register. */
static void allocate_spare(void *result)
{
    struct prof_activation *activation = prof_allocate(sizeof *activation);
    if (!activation)
        note_lost_call(NULL);
    *(struct prof_activation **)result = activation;
}

static void open_stack(void *unused)
{
    (void)unused;
    struct prof_thread *thread = prof_thread_attach();
    if (!thread)
        return;
    prof_lock();
    if (!thread->stack)
        thread->stack = prof_allocate(sizeof(struct prof_stack));
    struct prof_stack *stack = thread->stack;
    if (!stack) {
        note_lost_call(NULL);
    } else if (prof_top_activation == &prof_no_activation) {
        stack->root.state = ROOT_STATE;
        stack->handler = stack->context = (struct prof_range){0, 0};
        prof_top_activation = &stack->root;
    }
    prof_unlock();
}

struct prof_stack *prof_stack_open(void)
{
    if (prof_top_activation == &prof_no_activation && !prof_local.ended)
        prof_call_out(open_stack, NULL);
    return prof_stack_own();
}

void prof_stack_close(void)
{
    if (prof_top_activation == &prof_no_activation)
        return;
    struct prof_activation *root = prof_top_activation;
    while (root->parent)
        root = root->parent;
    for (struct prof_activation *top; (top = prof_top_activation) != root;)
        prof_stack_pop((struct prof_stack *)root, top, top->state, PROF_PASSAGE_UNWOUND);
    prof_top_activation = &prof_no_activation;
}

static struct prof_activation *spare_after(struct prof_activation *activation)
{
    if (activation->spare)
        return activation->spare;
    struct prof_activation *spare;
    prof_call_out(allocate_spare, &spare);
    if (!spare)
        return NULL;
    spare->parent = activation;
    prof_swap_word(&activation->spare, 0, (uintptr_t)spare);
    return activation->spare;
}

struct prof_activation *prof_stack_push(struct prof_activation *parent,
                                        const struct prof_probed *probed)
{
    struct prof_activation *activation = spare_after(parent);
    if (!activation)
        return NULL;
    prof_top_activation = activation;
    activation->probed = probed;
    return activation;
}

static void report_leave(struct prof_activation *activation, enum prof_passage passage,
                         const struct prof_values *result)
{
    struct prof_call call = {activation->probed, activation->tag, passage, activation->data};
    prof_stack_observer->leave(&call, result);
}

static bool is_on_stack(const struct prof_activation *activation)
{
    const struct prof_activation *other = prof_top_activation;
    while (other && other != activation)
        other = other->parent;
    return other;
}

void prof_stack_pop(struct prof_stack *stack, struct prof_activation *activation, int64_t state,
                    enum prof_passage passage)
{
    if (!prof_swap_word(&activation->state, state, 0))
        return;
    struct prof_activation *parent = activation->parent;
    if (prof_state_flags(state) & PROF_STATE_OBSERVED)
        report_leave(activation, passage, NULL);
    if (prof_range_holds(&stack->handler, prof_state_slot(state)) &&
        !prof_range_holds(&stack->handler, prof_state_slot(parent->state)))
        stack->handler.high = 0;
    if (is_on_stack(activation))
        prof_top_activation = parent;
}

void prof_activation_announce(struct prof_activation *activation, enum prof_passage passage,
                              const struct prof_values *arguments)
{
    uint32_t tag = activation->probed->tag;
    if (!tag || prof_state_flags(activation->state) & PROF_STATE_OBSERVED)
        return;
    activation->tag = tag;
    activation->state -= PROF_STATE_OBSERVED;
    struct prof_call call = {activation->probed, tag, passage, activation->data};
    prof_stack_observer->enter(&call, arguments);
}

void prof_activation_dismiss(struct prof_activation *activation, enum prof_passage passage,
                             const struct prof_values *result)
{
    int64_t state = activation->state;
    if (prof_state_flags(state) & PROF_STATE_OBSERVED &&
        prof_swap_word(&activation->state, state, state + PROF_STATE_OBSERVED))
        report_leave(activation, passage, result);
}

static size_t read_stack(const struct prof_activation *activation, const struct prof_probed **stack,
                         size_t capacity)
{
    size_t count = 0;
    for (; activation->parent && count < capacity; activation = activation->parent) {
        const struct prof_probed *probed = activation->probed;
        if (probed && probed->function && probed->tag)
            stack[count++] = probed;
    }
    return count;
}

size_t prof_probe_stack(const struct prof_thread *thread, const struct prof_probed **stack,
                        size_t capacity)
{
    if (thread == prof_local.thread)
        return read_stack(prof_innermost_activation((uintptr_t)__builtin_frame_address(0)), stack,
                          capacity);
    size_t count = 0;
    prof_lock();
    if (thread->local) {
        ptrdiff_t offset = (const char *)&prof_top_activation - prof_thread_pointer();
        struct prof_activation *volatile *top = (void *)(prof_thread_storage(thread) + offset);
        count = read_stack(*top, stack, capacity);
    }
    prof_unlock();
    return count;
}
