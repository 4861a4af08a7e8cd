#include "probe/stack.h"

#include "arch/calls.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"

#include <errno.h>

/* Above every place. */
#define ROOT_GUARD ((int64_t)1 << 62)

struct prof_frame prof_no_frame = {.guard = PROF_GUARD_JUMPED | PROF_GUARD_FLAGS};
PROF_THREAD_LOCAL struct prof_frame *volatile prof_top_frame = &prof_no_frame;
/* The stack's own guesses; until there are any, or if memory is short, ones that threads share. */
static struct prof_frame *shared_guesses[PROF_GUESS_COUNT];
PROF_THREAD_LOCAL struct prof_frame **prof_guesses = shared_guesses;
const struct prof_builder *prof_stack_builder;
const struct prof_observer *prof_stack_observer;
bool prof_stack_has_selection;

struct call_out {
    void (*function)(void *context);
    void *context;
};

static void call_keeping_errno(void *argument)
{
    const struct call_out *call = argument;
    int saved = errno;
    call->function(call->context);
    errno = saved;
}

/* In trampolines.S. */
void prof_probe_call_preserving(void *argument, void (*function)(void *));

void prof_probe_call_out(void (*function)(void *context), void *context)
{
    prof_probe_call_preserving(&(struct call_out){function, context}, call_keeping_errno);
}

static void note_lost_call(void *unused)
{
    (void)unused;
    prof_note_loss(PROF_LOSS_TREE, 1, "calls left out of trees and traces for lack of memory");
}

/* These two are core functions, which may use any register. */
static void allocate_spare(void *result)
{
    struct prof_frame *frame = prof_allocate(sizeof *frame);
    if (frame)
        prof_frame_prepare(frame);
    else
        note_lost_call(NULL);
    *(struct prof_frame **)result = frame;
}

static struct prof_frame **clear_guesses(struct prof_frame **guesses)
{
    for (size_t index = 0; guesses && index < PROF_GUESS_COUNT; index++)
        guesses[index] = &prof_no_frame;
    return guesses;
}

void prof_stack_prepare_guesses(void)
{
    clear_guesses(shared_guesses);
}

static void open_stack(void *unused)
{
    (void)unused;
    struct prof_thread *thread = prof_thread_attach();
    if (!thread)
        return;
    prof_lock();
    if (!thread->stack && (thread->stack = prof_allocate(sizeof(struct prof_stack))))
        prof_frame_prepare(thread->stack);
    struct prof_stack *stack = thread->stack;
    if (!stack) {
        note_lost_call(NULL);
    } else if (prof_top_frame == &prof_no_frame) {
        stack->root.guard = ROOT_GUARD;
        stack->root.tag = thread->number;
        stack->handler = stack->context = (struct prof_range){0, 0};
        stack->watched_frame = NULL;
        if (prof_stack_builder && !stack->guesses)
            stack->guesses = clear_guesses(prof_allocate(sizeof shared_guesses));
        prof_guesses = stack->guesses ? stack->guesses : shared_guesses;
        prof_top_frame = &stack->root;
    }
    prof_unlock();
}

struct prof_stack *prof_stack_open(void)
{
    if (prof_top_frame == &prof_no_frame && !prof_local.ended)
        prof_probe_call_out(open_stack, NULL);
    return prof_stack_own();
}

void prof_stack_close(void)
{
    if (prof_top_frame == &prof_no_frame)
        return;
    struct prof_frame *root = prof_top_frame;
    while (root->parent)
        root = root->parent;
    for (struct prof_frame *top; (top = prof_top_frame) != root;)
        prof_stack_pop((struct prof_stack *)root, top, top->guard, PROF_PASSAGE_UNWOUND, NULL);
    prof_top_frame = &prof_no_frame;
}

static struct prof_frame *spare_after(struct prof_frame *frame)
{
    if (frame->spare)
        return frame->spare;
    struct prof_frame *spare;
    prof_probe_call_out(allocate_spare, &spare);
    if (!spare)
        return NULL;
    spare->parent = frame;
    prof_swap_word(&frame->spare, 0, (uintptr_t)spare);
    return frame->spare;
}

struct prof_frame *prof_stack_push(struct prof_stack *stack, struct prof_frame *parent,
                                   const struct prof_descent *descent)
{
    struct prof_frame *node = NULL;
    if (prof_stack_builder)
        node = prof_stack_builder->descend(parent, descent);
    if (node && node->probed) {
        prof_top_frame = node;
        return node;
    }
    if (prof_stack_builder && !node)
        prof_probe_call_out(note_lost_call, NULL);
    struct prof_frame *frame = spare_after(prof_frame_is_node(parent) ? &stack->root : parent);
    if (!frame)
        return NULL;
    /* Until the frame is the top, a signal handler may use it under another parent. */
    frame->parent = parent;
    frame->overflow = node;
    prof_top_frame = frame;
    frame->parent = parent;
    frame->overflow = node;
    frame->probed = descent->probed;
    frame->key = descent->key | PROF_KEY_SLOW;
    return frame;
}

static void report_leave(struct prof_frame *frame, enum prof_passage passage,
                         const struct prof_values *result)
{
    struct prof_call call = {frame->probed, frame->tag, passage, frame->data};
    prof_stack_observer->leave(&call, result);
}

static bool is_on_stack(const struct prof_frame *frame)
{
    const struct prof_frame *other = prof_top_frame;
    while (other && other != frame)
        other = other->parent;
    return other;
}

void prof_stack_pop(struct prof_stack *stack, struct prof_frame *frame, int64_t guard,
                    enum prof_passage passage, const uint64_t *result)
{
    if (!prof_swap_word(&frame->guard, guard, 0))
        return;
    struct prof_frame *parent = frame->parent;
    if (prof_guard_flags(guard) & PROF_GUARD_OBSERVED)
        report_leave(frame, passage, NULL);
    if (frame == stack->watched_frame) {
        stack->watched.watcher->end(&stack->watched, parent, result);
        stack->watched_frame = NULL;
    }
    if (prof_range_holds(&stack->handler, prof_guard_place(guard)) &&
        !prof_range_holds(&stack->handler, prof_guard_place(parent->guard)))
        stack->handler.high = 0;
    if (is_on_stack(frame))
        prof_top_frame = parent;
}

void prof_frame_announce(struct prof_frame *frame, enum prof_passage passage,
                         const struct prof_values *arguments)
{
    uint32_t tag = frame->probed->tag;
    if (!tag || prof_guard_flags(frame->guard) & PROF_GUARD_OBSERVED)
        return;
    frame->tag = tag;
    frame->guard -= PROF_GUARD_OBSERVED;
    struct prof_call call = {frame->probed, tag, passage, frame->data};
    prof_stack_observer->enter(&call, arguments);
}

void prof_frame_dismiss(struct prof_frame *frame, enum prof_passage passage,
                        const struct prof_values *result)
{
    int64_t guard = frame->guard;
    if (prof_guard_flags(guard) & PROF_GUARD_OBSERVED &&
        prof_swap_word(&frame->guard, guard, guard + PROF_GUARD_OBSERVED))
        report_leave(frame, passage, result);
}

size_t prof_frames_read(const struct prof_frame *frame, const struct prof_probed **stack,
                        size_t capacity)
{
    size_t count = 0;
    for (; frame->parent && count < capacity; frame = frame->parent) {
        const struct prof_probed *probed = frame->probed;
        if (probed && probed->function)
            stack[count++] = probed;
    }
    return count;
}

size_t prof_probe_stack(const struct prof_thread *thread, const struct prof_probed **stack,
                        size_t capacity)
{
    if (thread == prof_local.thread)
        return prof_frames_read(prof_probe_current((uintptr_t)__builtin_frame_address(0)), stack,
                                capacity);
    size_t count = 0;
    prof_lock();
    if (thread->local) {
        ptrdiff_t offset = (const char *)&prof_top_frame - prof_thread_pointer();
        struct prof_frame *volatile *top = (void *)(prof_thread_storage(thread) + offset);
        count = prof_frames_read(*top, stack, capacity);
    }
    prof_unlock();
    return count;
}
