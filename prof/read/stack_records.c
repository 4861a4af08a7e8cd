#include "read/stack_records.h"

#include "read/shortfalls.h"
#include "read/stacks.h"

#include <inttypes.h>

bool read_frame(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t number = field_number(record);
    uint64_t caller = field_number(record);
    uint64_t kind = field_number(record);
    uint64_t module = field_number(record);
    struct frame frame = {.kind = (enum prof_frame_kind)kind, .address = field_number(record)};
    if (!well_formed(record, error) || !find_frame(reading, caller, &frame.caller, error) ||
        !find_module(reading, module, &frame.module, error))
        return false;
    size_t count = reading->frames.count;
    if (number <= (count ? reading->frames.items[count - 1].number : 0))
        return FAIL(error, "frame number %" PRIu64 " does not rise", number);
    if (kind == PROF_FRAME_MARK)
        frame.mark = find_function(reading, module, frame.address);
    bool is_known = kind <= PROF_FRAME_OVERFLOW && (kind != PROF_FRAME_MARK || frame.mark);
    uint32_t added = is_known ? stacks_add_frame(reading->stacks, frame) : frame.caller;
    *LIST_APPEND(&reading->frames) = (struct numbered_frame){number, added};
    return true;
}

static void add_time(struct reading *reading, const struct context *context, uint32_t frame,
                     struct weight time)
{
    stacks_add_time(reading->stacks, context->root, frame, time);
    if (context->thread)
        context->thread->time += weight_part(time, reading->profile->selection.part).amount;
}

static void add_stand_in(struct reading *reading, const struct context *context, uint32_t caller,
                         const char *name, struct weight time)
{
    if (!time.amount)
        return;
    uint32_t function = profile_stand_in(reading->profile, name);
    add_time(reading, context, stacks_add_callee(reading->stacks, caller, function), time);
}

bool read_stack(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t thread = field_number(record);
    uint64_t number = field_number(record);
    int64_t samples = field_amount(record);
    struct weight time = {.amount = field_amount(record)};
    time.kernel = field_amount(record);
    time.waiting = field_amount(record);
    int64_t runnable = field_amount(record);
    struct context context;
    uint32_t frame;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_frame(reading, number, &frame, error))
        return false;
    if (time.kernel > time.amount || time.waiting > time.amount - time.kernel ||
        runnable > time.amount - time.kernel - time.waiting)
        return FAIL(error, "the parts of a time are more than the whole");
    reading->has_data = true;
    if (!context.selected)
        return true;
    if (frame)
        stacks_note_samples(reading->stacks, frame, samples, time.amount);
    time.amount -= runnable;
    add_stand_in(reading, &context, frame, "runnable",
                 (struct weight){.amount = runnable, .waiting = runnable});
    if (frame) {
        add_time(reading, &context, frame, time);
        return true;
    }
    struct weight kernel = {.amount = time.kernel, .kernel = time.kernel};
    weight_subtract(&time, kernel);
    add_stand_in(reading, &context, 0, "kernel", kernel);
    add_stand_in(reading, &context, 0, "unsampled", time);
    return true;
}

static uint32_t frame_of_path(struct reading *reading, uint32_t frame, uint64_t kind,
                              uint32_t function)
{
    if (!function)
        return frame;
    return kind == PROF_PATH_CALL ? stacks_add_callee(reading->stacks, frame, function)
                                  : stacks_add_start(reading->stacks, frame, function);
}

bool read_path(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t thread = field_number(record);
    uint64_t number = field_number(record);
    uint64_t kind = field_number(record);
    uint64_t module = field_number(record);
    uint64_t index = field_number(record);
    int64_t calls = field_amount(record);
    uint64_t stand_in_number = field_number(record);
    struct context context;
    uint32_t frame, stand_in;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_frame(reading, number, &frame, error) ||
        !find_frame(reading, stand_in_number, &stand_in, error))
        return false;
    uint32_t function = module ? find_function(reading, module, index) : 0;
    if (module && !function)
        return FAIL(error, "module %" PRIu64 " has no function %" PRIu64, module, index);
    if (reading->profile->selection.no_tree)
        return true;
    frame = frame_of_path(reading, frame, kind, function);
    if (function)
        shortfalls_note_path(reading, frame, calls, kind != PROF_PATH_CALL);
    if (!context.selected)
        return true;
    if (function && (calls || kind != PROF_PATH_CALL || !stand_in))
        stacks_add_calls(reading->stacks, context.root, frame, calls, kind != PROF_PATH_CALL);
    if (stand_in)
        stacks_share_calls(reading->stacks, context.root, frame,
                           frame_of_path(reading, stand_in, kind, function));
    return true;
}
