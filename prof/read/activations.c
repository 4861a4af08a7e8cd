#include "read/activations.h"

#include <string.h>

void activations_init(struct activations *activations, struct profile *profile)
{
    *activations = (struct activations){.profile = profile};
    *LIST_APPEND(&activations->list) = (struct activation){0};
    tree_init(&activations->lines);
}

void activations_free(struct activations *activations)
{
    free(activations->list.items);
    tree_free(&activations->lines);
}

static uint32_t add(struct activations *activations, struct activation activation)
{
    if (activations->list.count == UINT32_MAX)
        out_of_memory();
    *LIST_APPEND(&activations->list) = activation;
    return (uint32_t)activations->list.count - 1;
}

static uint32_t line_below(struct activations *activations, uint32_t parent,
                           const struct source_frame *frame)
{
    struct profile *profile = activations->profile;
    if (!profile->selection.samples)
        return TREE_ROOT;
    struct line_key key = {.function = frame->function, .file = frame->file, .number = frame->line};
    const struct source_line *line = profile_line(profile, key);
    return tree_child(&activations->lines, parent, (uint32_t)(line - profile->lines.items));
}

/* A call of a function's own part or variant, or within code that has no names. */
static bool continues(const struct activation *caller, const struct source_frame *frame,
                      const struct function *function)
{
    return caller->code == frame->function &&
           (caller->layer < frame->layer || function_is(function, FUNCTION_STAND_IN));
}

/* An inlined function that was not instrumented goes with the code that holds it, which may be a
 * library's. */
static uint32_t row_by_caller(const struct activation *caller, const struct source_frame *frame,
                              const struct function *function)
{
    if (!function_is(function, FUNCTION_LOCAL))
        return frame->function;
    if (frame->inlined && caller->row && !function_is(function, FUNCTION_COUNTED))
        return caller->row;
    return caller->global ? caller->global : frame->function;
}

/* From version 2.41, glibc makes every system call that can block in these, whose names would not
 * tell a read from a sleep. */
static bool makes_call_for_caller(const struct function *function)
{
    static const char *const names[] = {"__syscall_cancel", "__internal_syscall_cancel",
                                        "__syscall_cancel_arch", "__syscall_cancel_arch_start",
                                        "__syscall_cancel_arch_end"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(function->key.name, names[i]) == 0)
            return true;
    return false;
}

uint32_t activations_enter(struct activations *activations, uint32_t caller,
                           const struct source_frame *frame)
{
    const struct function *function = profile_function(activations->profile, frame->function);
    struct activation above = *activation_at(activations, caller);
    if (caller && makes_call_for_caller(function))
        return add(activations, above);
    if (continues(&above, frame, function)) {
        above.layer = frame->layer;
        above.continued = true;
        above.line =
            line_below(activations, tree_node(&activations->lines, above.line)->parent, frame);
        return add(activations, above);
    }
    enum standing standing = STANDING_PROGRAM;
    if (!caller || above.standing != STANDING_PROGRAM)
        standing = prelude_standing(activations->profile, frame);
    if (above.standing == STANDING_STARTER ||
        (above.standing == STANDING_PRELUDE && standing != STANDING_PRELUDE)) {
        caller = 0;
        above = *activation_at(activations, 0);
    }
    bool is_global =
        function_is(function, FUNCTION_COUNTED) && !function_is(function, FUNCTION_LOCAL);
    return add(activations,
               (struct activation){
                   .caller = caller,
                   .function = frame->function,
                   .code = frame->function,
                   .module = frame->module,
                   .global = is_global ? frame->function : above.global,
                   .row = row_by_caller(&above, frame, function),
                   .line = line_below(activations, above.line, frame),
                   .layer = frame->layer,
                   .standing = standing,
                   .inlined = frame->inlined,
                   .truncated = above.truncated || frame->function == activations->truncated,
                   .adrift = above.adrift || frame->function == activations->truncated ||
                             frame->function == activations->overflow,
               });
}

uint32_t activations_enter_mark(struct activations *activations, uint32_t owner, uint32_t mark)
{
    struct activation activation = *activation_at(activations, owner);
    activation.caller = owner;
    activation.function = mark;
    activation.inlined = activation.continued = false;
    return add(activations, activation);
}
