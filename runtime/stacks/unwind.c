#include "stacks/unwind.h"

#include "arch/calls.h"
#include "arch/stacks/code.h"
#include "arch/system.h"
#include "core/discovery.h"
#include "stacks/frame_pointer.h"
#include "stacks/rule_cache.h"

#include <sys/auxv.h>

/* Callers lie at higher addresses, unless the stack changes. Bounding that ends every circle. */
enum { SWITCH_LIMIT = 64 };

#define ALL_REGISTERS ((1U << PROF_REGISTER_COUNT) - 1)

static void locate(struct prof_unwinder *unwinder)
{
    uintptr_t address = prof_unwinder_address(unwinder);
    const struct prof_image *image = unwinder->image;
    if (!image || address < image->start || address >= image->end)
        unwinder->image = image = prof_image_find(address);
    if (!unwinder->interrupted && address == (uintptr_t)prof_signal_return)
        unwinder->rule.kind = PROF_RULE_SIGNAL;
    else if (image)
        prof_rule_look_up(image, address, unwinder->interrupted, &unwinder->rule);
    else
        unwinder->rule.kind = unwinder->interrupted ? PROF_RULE_UNKNOWN : PROF_RULE_NOT_CODE;
}

void prof_unwind_start(struct prof_unwinder *unwinder)
{
    unwinder->switches = 0;
    unwinder->image = NULL;
    locate(unwinder);
}

void prof_unwind_from_signal(struct prof_unwinder *unwinder, const ucontext_t *context)
{
    for (unsigned number = 0; number < PROF_REGISTER_COUNT; number++)
        unwinder->registers[number] = prof_context_register(context, number);
    unwinder->known = ALL_REGISTERS;
    unwinder->interrupted = true;
    prof_window_open(&unwinder->window);
    prof_unwind_start(unwinder);
}

void prof_unwind_from_call(struct prof_unwinder *unwinder)
{
    unwinder->known = prof_tracked_set();
    unwinder->interrupted = false;
    prof_window_open(&unwinder->window);
    prof_unwind_start(unwinder);
}

static bool get(const struct prof_unwinder *unwinder, unsigned number, uintptr_t *value)
{
    if (!(unwinder->known >> number & 1))
        return false;
    *value = unwinder->registers[number];
    return true;
}

static bool find_frame(struct prof_unwinder *unwinder, uintptr_t *frame)
{
    const struct prof_rule *rule = &unwinder->rule;
    if (rule->base == PROF_REGISTER_FRAME && !(unwinder->known >> PROF_REGISTER_FRAME & 1))
        prof_unwinder_seek_frame_pointer(unwinder);
    if (!get(unwinder, rule->base, frame))
        return false;
    *frame += (uintptr_t)rule->offset;
    if (!rule->indirect)
        return true;
    bool readable = prof_window_read(&unwinder->window, *frame, frame);
    *frame += rule->addend;
    return readable;
}

static bool recover(struct prof_unwinder *unwinder, size_t index, uintptr_t frame, uintptr_t *value)
{
    struct prof_saved_register saved = unwinder->rule.saved[index];
    unsigned number = prof_tracked_registers[index];
    if (saved.way == PROF_SAVED_IN_FRAME)
        return prof_window_read(&unwinder->window, frame + (uintptr_t)saved.offset, value);
    if (saved.way == PROF_SAVED_UNCHANGED) {
        *value = frame;
        return number == PROF_REGISTER_STACK ||
               (number != PROF_REGISTER_ADDRESS && get(unwinder, number, value));
    }
    if (saved.way == PROF_SAVED_NOWHERE || !get(unwinder, saved.base, value))
        return false;
    return saved.way == PROF_SAVED_IN_REGISTER ||
           prof_window_read(&unwinder->window, *value + (uintptr_t)saved.offset, value);
}

static bool leave_call(struct prof_unwinder *unwinder)
{
    uintptr_t frame = 0;
    if (!find_frame(unwinder, &frame))
        return false;
    uintptr_t values[PROF_TRACKED_COUNT] = {0};
    uint32_t known = 0;
#pragma GCC unroll 8
    for (size_t index = 0; index < PROF_TRACKED_COUNT; index++)
        if (recover(unwinder, index, frame, &values[index]))
            known |= 1U << prof_tracked_registers[index];
#pragma GCC unroll 8
    for (size_t index = 0; index < PROF_TRACKED_COUNT; index++)
        unwinder->registers[prof_tracked_registers[index]] = values[index];
    unwinder->known = known;
    unwinder->interrupted = false;
    return known >> PROF_REGISTER_ADDRESS & known >> PROF_REGISTER_STACK & 1;
}

static bool leave_signal(struct prof_unwinder *unwinder)
{
    uintptr_t context = prof_unwinder_stack(unwinder);
    for (unsigned number = 0; number < PROF_REGISTER_COUNT; number++)
        if (!prof_window_read(&unwinder->window, context + prof_context_offset(number),
                              &unwinder->registers[number]))
            return false;
    unwinder->known = ALL_REGISTERS;
    unwinder->interrupted = true;
    return true;
}

/* PLT entries, thunks and small routines in assembly have no tables, or none that can be used, but
 * put next to nothing on the stack. */
static bool leave_stub(struct prof_unwinder *unwinder)
{
    uintptr_t *registers = unwinder->registers;
    unwinder->known &= prof_tracked_set();
    unwinder->interrupted = false;
    for (int word = 0; word < PROF_STUB_WORDS; word++) {
        if (!prof_window_read(&unwinder->window, registers[PROF_REGISTER_STACK],
                              &registers[PROF_REGISTER_ADDRESS]))
            return false;
        registers[PROF_REGISTER_STACK] += sizeof *registers;
        locate(unwinder);
        if (unwinder->rule.kind == PROF_RULE_CALLED)
            return true;
    }
    return false;
}

/* Its entry point, which has libraries initialised, is the only caller in it without a table. */
static bool is_in_dynamic_linker(const struct prof_unwinder *unwinder)
{
    return unwinder->image && unwinder->image->start == prof_auxiliary_value(AT_BASE);
}

static enum prof_step leave_frame(struct prof_unwinder *unwinder)
{
    uintptr_t stack = prof_unwinder_stack(unwinder);
    enum prof_rule_kind kind = unwinder->rule.kind;
    if (kind == PROF_RULE_OUTERMOST)
        return PROF_STEP_END;
    if (kind == PROF_RULE_UNKNOWN && unwinder->interrupted)
        return leave_stub(unwinder) ? PROF_STEP_CALLER : PROF_STEP_LOST;
    if (kind == PROF_RULE_UNKNOWN && is_in_dynamic_linker(unwinder))
        return PROF_STEP_END;
    if (!(kind == PROF_RULE_CALLED ? leave_call(unwinder)
                                   : kind == PROF_RULE_SIGNAL && leave_signal(unwinder)))
        return PROF_STEP_LOST;
    if (prof_unwinder_stack(unwinder) <= stack && ++unwinder->switches > SWITCH_LIMIT)
        return PROF_STEP_LOST;
    /* By custom a fiber's first function returns to nothing. */
    if (!prof_unwinder_address(unwinder))
        return prof_window_is_own_stack(stack) ? PROF_STEP_LOST : PROF_STEP_END;
    locate(unwinder);
    if (unwinder->rule.kind == PROF_RULE_NOT_CODE)
        return PROF_STEP_LOST;
    return PROF_STEP_CALLER;
}

enum prof_step prof_unwind_step(struct prof_unwinder *unwinder)
{
    enum prof_step step = leave_frame(unwinder);
    while (step == PROF_STEP_CALLER && unwinder->rule.kind == PROF_RULE_SIGNAL)
        step = leave_frame(unwinder);
    if (step == PROF_STEP_CALLER && unwinder->rule.kind == PROF_RULE_AFTER_FIBER)
        return PROF_STEP_END;
    return step;
}
