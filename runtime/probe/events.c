/* An inlined function or a mark has no stack frame, so its frame here shares the place of the
 * machine function that holds it. */
#include "probe/events.h"

#include "abi/marks.h"
#include "core/image.h"
#include "probe/sites.h"
#include "probe/unwind.h"

#include <stdarg.h>

/* The most that the arguments of an event take of the stack, with its return address. */
enum { EVENT_STACK_SIZE = 64 };

/* Where an event was called from. */
struct origin {
    uintptr_t code, place;
    struct prof_frame *frame; /* the innermost that was under way */
};

static void (*type_listener)(const char *type, uintptr_t block);

void prof_probe_hear_types(void (*listener)(const char *type, uintptr_t block))
{
    type_listener = listener;
}

bool prof_probe_hears_types(void)
{
    return type_listener;
}

static const struct prof_probed *find_probed(const struct prof_function *function)
{
    /* A thread mostly stays in one module, and the search takes long if there are many. */
    struct prof_image *image = (struct prof_image *)prof_local.tree[0];
    if (!image || !image->module ||
        prof_image_function_index(image, function) >= image->function_count) {
        image = prof_image_at((uintptr_t)function);
        prof_local.tree[0] = (uintptr_t)image;
    }
    const struct prof_sites *sites = image ? image->probe : NULL;
    if (!sites || !sites->probed)
        return NULL;
    size_t index = prof_image_function_index(image, function);
    return index < image->function_count ? &sites->probed[index] : NULL;
}

static bool is_mark(const struct prof_frame *frame)
{
    return frame->probed && frame->probed->flags & PROF_PROBED_MARK;
}

/* A signal handler that switches stacks can take the frame away, so this also stops at the root. */
static void end_above(struct prof_stack *stack, const struct prof_frame *frame)
{
    for (struct prof_frame *top; (top = prof_top_frame) != frame && top->parent;)
        prof_stack_pop(stack, top, top->guard, PROF_PASSAGE_UNWOUND, NULL);
}

/* The function's innermost frame within the event's machine function, or null. */
static struct prof_frame *find_frame(const struct prof_probed *probed, const struct origin *origin)
{
    struct prof_frame *frame = origin->frame;
    while (frame->probed != probed && prof_frame_is_inlined(frame))
        frame = frame->parent;
    return frame->probed == probed && frame->guard ? frame : NULL;
}

/* Ends what is above the parent first. */
static struct prof_frame *push_inlined(struct prof_stack *stack, struct prof_frame *parent,
                                       const struct prof_probed *probed,
                                       const struct origin *origin)
{
    end_above(stack, parent);
    /* Only a machine function without probes has no frame to share a place with. */
    int64_t host = parent->guard;
    uintptr_t place =
        host > 0 && parent->parent ? prof_guard_place(host) : origin->place + EVENT_STACK_SIZE;
    struct prof_descent descent = {probed, (uintptr_t)probed | PROF_KEY_SLOW, 1};
    struct prof_frame *frame = prof_stack_push(stack, parent, &descent);
    if (!frame)
        return NULL;
    frame->link = PROF_LINK_INLINED;
    frame->target = origin->code;
    frame->origin = origin->place;
    frame->guard = (int64_t)place - PROF_GUARD_LINKED - PROF_GUARD_ENTERED;
    return frame;
}

/* Control cannot pass one event twice within a call, so a frame that it pushed before is over. */
static struct prof_frame *find_caller(const struct origin *origin)
{
    for (struct prof_frame *frame = origin->frame; prof_frame_is_inlined(frame);
         frame = frame->parent)
        if (frame->target == origin->code && frame->origin == origin->place)
            return frame->parent;
    return origin->frame;
}

static void announce(struct prof_frame *frame, va_list arguments)
{
    const char *signature = va_arg(arguments, const char *);
    uint64_t values[PROF_EVENT_VALUE_LIMIT];
    for (size_t index = 0; index < PROF_EVENT_VALUE_LIMIT && signature[index + 1]; index++)
        values[index] = va_arg(arguments, uint64_t);
    frame->result_type = signature[0];
    prof_frame_announce(frame, PROF_PASSAGE_NORMAL, &(struct prof_values){signature, values});
}

static void enter(struct prof_stack *stack, const struct prof_probed *probed,
                  const struct origin *origin, va_list arguments)
{
    struct prof_frame *frame = origin->frame;
    int64_t guard = frame->guard;
    if (frame->probed == probed && guard > 0 && !(prof_guard_flags(guard) & PROF_GUARD_ENTERED))
        frame->guard = guard - PROF_GUARD_ENTERED;
    else
        frame = push_inlined(stack, find_caller(origin), probed, origin);
    if (frame && probed->tag)
        announce(frame, arguments);
}

static void leave(struct prof_stack *stack, const struct prof_probed *probed,
                  const struct origin *origin, uint64_t result)
{
    struct prof_frame *frame = find_frame(probed, origin);
    if (!frame)
        return;
    end_above(stack, frame);
    if (prof_guard_flags(frame->guard) & PROF_GUARD_ENTERED) {
        const char signature[] = {frame->result_type, '\0'};
        prof_frame_dismiss(frame, PROF_PASSAGE_NORMAL, &(struct prof_values){signature, &result});
    }
    if (prof_frame_is_inlined(frame))
        end_above(stack, frame->parent);
}

/* The function's current region goes on too. */
static void resume(struct prof_stack *stack, const struct prof_probed *probed,
                   const struct origin *origin)
{
    struct prof_frame *frame = find_frame(probed, origin);
    if (!frame)
        return;
    for (struct prof_frame *top; (top = prof_top_frame) != frame;) {
        if (top->parent == frame && is_mark(top))
            return;
        prof_stack_pop(stack, top, top->guard, PROF_PASSAGE_UNWOUND, NULL);
    }
}

static void pass_mark(struct prof_stack *stack, const struct prof_probed *mark,
                      const struct origin *origin)
{
    /* At exit, a module can be removed while threads still run in it. */
    const struct prof_function *function = __atomic_load_n(&mark->function, __ATOMIC_RELAXED);
    if (prof_stack_builder && function) {
        const struct prof_probed *owner = find_probed(prof_mark_function(function));
        struct prof_frame *frame = owner ? find_frame(owner, origin) : NULL;
        if (!frame)
            frame = is_mark(origin->frame) ? origin->frame->parent : origin->frame;
        push_inlined(stack, frame, mark, origin);
    }
    if (mark->tag)
        prof_stack_observer->mark(mark);
}

static void dispatch(uint32_t kind, const struct prof_probed *probed, struct origin *origin,
                     va_list arguments)
{
    bool begins = kind == PROF_EVENT_ENTER || kind == PROF_EVENT_MARK;
    if (begins && !prof_stack_builder && !probed->tag)
        return;
    struct prof_stack *stack = begins ? prof_stack_open() : prof_stack_own();
    if (!stack)
        return;
    origin->frame = prof_unwind_for_call(stack, origin->place, NULL);
    if (kind == PROF_EVENT_ENTER)
        enter(stack, probed, origin, arguments);
    else if (kind == PROF_EVENT_LEAVE)
        leave(stack, probed, origin, va_arg(arguments, uint64_t));
    else if (kind == PROF_EVENT_RESUME)
        resume(stack, probed, origin);
    else if (kind == PROF_EVENT_MARK)
        pass_mark(stack, probed, origin);
}

void prof_probe_event(uint32_t kind, const void *subject, ...)
{
    va_list arguments;
    va_start(arguments, subject);
    if (kind != PROF_EVENT_TYPE) {
        struct origin origin = {.code = (uintptr_t)__builtin_return_address(0),
                                .place = (uintptr_t)__builtin_dwarf_cfa() - sizeof(uintptr_t)};
        const struct prof_probed *probed = find_probed(subject);
        if (probed)
            dispatch(kind, probed, &origin, arguments);
    } else if (type_listener) {
        type_listener(subject, va_arg(arguments, uintptr_t));
    }
    va_end(arguments);
}
