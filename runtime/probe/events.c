/* An inlined function or a scope has no stack frame, so its activation shares the slot of the
 * machine function that holds it. */
#include "probe/events.h"

#include "core/image.h"
#include "probe/abandoned.h"
#include "probe/sites.h"

#include <stdarg.h>

/* The most that the arguments of an event take of the stack, with its return address. */
enum { EVENT_STACK_SIZE = 64 };

/* Where an event was called from. */
struct origin {
    uintptr_t code, slot;
    struct prof_activation *activation; /* the innermost that was under way */
};

static prof_heap_listener *heap_listener;

void prof_probe_pass_heap_events(prof_heap_listener *listener)
{
    heap_listener = listener;
}

static const struct prof_probed *find_probed(const struct prof_function *function)
{
    /* A thread mostly stays in one module, and the search takes long if there are many. */
    static PROF_THREAD_LOCAL struct prof_image *latest;
    struct prof_image *image = latest;
    if (!image || !image->module ||
        prof_image_function_index(image, function) >= image->function_count) {
        image = prof_image_at((uintptr_t)function);
        latest = image;
    }
    const struct prof_sites *sites = image ? image->probe : NULL;
    if (!sites || !sites->probed)
        return NULL;
    size_t index = prof_image_function_index(image, function);
    return index < image->function_count ? &sites->probed[index] : NULL;
}

/* A signal handler that switches stacks can take the activation away, so this also stops at the
 * root. */
static void end_above(struct prof_stack *stack, const struct prof_activation *activation)
{
    for (struct prof_activation *top; (top = prof_top_activation) != activation && top->parent;)
        prof_stack_pop(stack, top, top->state, PROF_PASSAGE_UNWOUND);
}

/* The function's innermost activation within the event's machine function, or null. */
static struct prof_activation *find_activation(const struct prof_probed *probed,
                                               const struct origin *origin)
{
    struct prof_activation *activation = origin->activation;
    while (activation->probed != probed && prof_activation_is_inlined(activation))
        activation = activation->parent;
    return activation->probed == probed && activation->state ? activation : NULL;
}

/* Ends what is above the parent first. */
static struct prof_activation *push_inlined(struct prof_stack *stack,
                                            struct prof_activation *parent,
                                            const struct prof_probed *probed,
                                            const struct origin *origin)
{
    end_above(stack, parent);
    /* Only a machine function without probes has no activation to share a slot with. */
    int64_t host = parent->state;
    uintptr_t slot =
        host > 0 && parent->parent ? prof_state_slot(host) : origin->slot + EVENT_STACK_SIZE;
    struct prof_activation *activation = prof_stack_push(parent, probed);
    if (!activation)
        return NULL;
    activation->link = PROF_LINK_INLINED;
    activation->target = origin->code;
    activation->origin = origin->slot;
    activation->state = (int64_t)slot - PROF_STATE_LINKED - PROF_STATE_ENTERED;
    return activation;
}

/* Control cannot pass one event twice within a call, so an activation that it pushed before is
 * over. */
static struct prof_activation *find_caller(const struct origin *origin)
{
    for (struct prof_activation *activation = origin->activation;
         prof_activation_is_inlined(activation); activation = activation->parent)
        if (activation->target == origin->code && activation->origin == origin->slot)
            return activation->parent;
    return origin->activation;
}

static void announce(struct prof_activation *activation, va_list arguments)
{
    const char *signature = va_arg(arguments, const char *);
    uint64_t values[PROF_EVENT_VALUE_LIMIT];
    for (size_t index = 0; index < PROF_EVENT_VALUE_LIMIT && signature[index + 1]; index++)
        values[index] = va_arg(arguments, uint64_t);
    activation->result_type = signature[0];
    prof_activation_announce(activation, PROF_PASSAGE_NORMAL,
                             &(struct prof_values){signature, values});
}

static void enter(struct prof_stack *stack, const struct prof_probed *probed,
                  const struct origin *origin, va_list arguments)
{
    struct prof_activation *activation = origin->activation;
    int64_t state = activation->state;
    if (activation->probed == probed && state > 0 &&
        !(prof_state_flags(state) & PROF_STATE_ENTERED))
        activation->state = state - PROF_STATE_ENTERED;
    else
        activation = push_inlined(stack, find_caller(origin), probed, origin);
    if (activation)
        announce(activation, arguments);
}

static void leave(struct prof_stack *stack, const struct prof_probed *probed,
                  const struct origin *origin, uint64_t result)
{
    struct prof_activation *activation = find_activation(probed, origin);
    if (!activation)
        return;
    end_above(stack, activation);
    if (prof_state_flags(activation->state) & PROF_STATE_ENTERED) {
        const char signature[] = {activation->result_type, '\0'};
        prof_activation_dismiss(activation, PROF_PASSAGE_NORMAL,
                                &(struct prof_values){signature, &result});
    }
    if (prof_activation_is_inlined(activation))
        end_above(stack, activation->parent);
}

static void resume(struct prof_stack *stack, const struct prof_probed *probed,
                   const struct origin *origin)
{
    struct prof_activation *activation = find_activation(probed, origin);
    if (activation)
        end_above(stack, activation);
}

static void dispatch(uint32_t kind, const struct prof_probed *probed, struct origin *origin,
                     va_list arguments)
{
    bool begins = kind == PROF_EVENT_ENTER || kind == PROF_EVENT_MARK;
    if (begins && !probed->tag)
        return;
    struct prof_stack *stack = begins ? prof_stack_open() : prof_stack_own();
    if (!stack)
        return;
    origin->activation = prof_settle_for_call(stack, origin->slot, NULL);
    if (kind == PROF_EVENT_ENTER)
        enter(stack, probed, origin, arguments);
    else if (kind == PROF_EVENT_LEAVE)
        leave(stack, probed, origin, va_arg(arguments, uint64_t));
    else if (kind == PROF_EVENT_RESUME)
        resume(stack, probed, origin);
    else if (kind == PROF_EVENT_MARK)
        prof_stack_observer->mark(probed);
}

void prof_probe_event(uint32_t kind, const void *subject, ...)
{
    va_list arguments;
    va_start(arguments, subject);
    if (kind >= PROF_EVENT_TYPE) {
        bool has_value = kind == PROF_EVENT_TYPE || kind == PROF_EVENT_ALLOCATION;
        heap_listener(kind, (uintptr_t)subject, has_value ? va_arg(arguments, uintptr_t) : 0,
                      PROF_OWN_ARRIVAL());
    } else if (prof_stack_is_in_use) {
        struct origin origin = {.code = (uintptr_t)__builtin_return_address(0),
                                .slot = (uintptr_t)__builtin_dwarf_cfa() - sizeof(uintptr_t)};
        const struct prof_probed *probed = find_probed(subject);
        if (probed)
            dispatch(kind, probed, &origin, arguments);
    }
    va_end(arguments);
}
