#include "stacks/rule.h"

#include "arch/stacks/code.h"

/* DW_CFA_*. The last three hold an operand in their low six bits. */
enum instruction {
    NOP = 0x00,
    ADVANCE_1 = 0x02,
    ADVANCE_2 = 0x03,
    ADVANCE_4 = 0x04,
    OFFSET_EXTENDED = 0x05,
    RESTORE_EXTENDED = 0x06,
    UNDEFINED = 0x07,
    SAME_VALUE = 0x08,
    REGISTER = 0x09,
    REMEMBER_STATE = 0x0a,
    RESTORE_STATE = 0x0b,
    DEFINE_FRAME = 0x0c,
    DEFINE_FRAME_REGISTER = 0x0d,
    DEFINE_FRAME_OFFSET = 0x0e,
    DEFINE_FRAME_EXPRESSION = 0x0f,
    EXPRESSION = 0x10,
    OFFSET_SIGNED = 0x11,
    DEFINE_FRAME_SIGNED = 0x12,
    DEFINE_FRAME_OFFSET_SIGNED = 0x13,
    VALUE_OFFSET = 0x14,
    VALUE_OFFSET_SIGNED = 0x15,
    VALUE_EXPRESSION = 0x16,
    ARGUMENTS_SIZE = 0x2e,
    ADVANCE = 0x40,
    OFFSET = 0x80,
    RESTORE = 0xc0,
};

/* DW_OP_*. */
enum { OPERATION_LOAD = 0x06, OPERATION_ADD = 0x23, OPERATION_REGISTER_0 = 0x70 };

enum { OPERAND_BITS = 0x3f, REMEMBERED_LIMIT = 4 };

struct machine {
    const struct prof_unwind_entry *entry;
    struct prof_bytes program;
    uint64_t location; /* from the function's start */
    struct prof_rule rule, initial;
    struct prof_rule remembered[REMEMBERED_LIMIT];
    size_t remembered_count;
};

/* The index in prof_rule.saved, or PROF_TRACKED_COUNT. */
static size_t track(const struct machine *machine, uint64_t column)
{
    if (column == machine->entry->return_column)
        return 0;
    size_t index = 1;
    while (index < PROF_TRACKED_COUNT && prof_tracked_registers[index] != column)
        index++;
    return index;
}

static void save(struct machine *machine, uint64_t column, enum prof_saved_way way, uint64_t base,
                 int64_t offset)
{
    size_t index = track(machine, column);
    if (index == PROF_TRACKED_COUNT)
        return;
    /* A base that no processor has keeps a register that is lost apart from one that is undefined.
     */
    bool fits = base < PROF_REGISTER_COUNT && offset == (int16_t)offset;
    machine->rule.saved[index] =
        fits ? (struct prof_saved_register){way, (uint8_t)base, (int16_t)offset}
             : (struct prof_saved_register){PROF_SAVED_IN_REGISTER, PROF_REGISTER_COUNT, 0};
}

static void lose(struct machine *machine, uint64_t column)
{
    save(machine, column, PROF_SAVED_IN_REGISTER, PROF_REGISTER_COUNT, 0);
}

static void restore(struct machine *machine, uint64_t column)
{
    size_t index = track(machine, column);
    if (index < PROF_TRACKED_COUNT)
        machine->rule.saved[index] = machine->initial.saved[index];
}

static void define_frame(struct prof_rule *rule, uint64_t base, int64_t offset)
{
    bool fits = base < PROF_REGISTER_COUNT && offset == (int32_t)offset;
    rule->base = fits ? (uint8_t)base : PROF_REGISTER_COUNT;
    rule->offset = (int32_t)offset;
    rule->indirect = false;
}

static struct prof_bytes take_expression(struct machine *machine)
{
    return prof_bytes_take(&machine->program, prof_bytes_unsigned(&machine->program));
}

/* Functions that realign the stack keep the frame's address in memory. */
static void define_frame_by_expression(struct prof_rule *rule, struct prof_bytes expression)
{
    uint64_t base = prof_bytes_fixed(&expression, 1) - OPERATION_REGISTER_0;
    int64_t offset = prof_bytes_signed(&expression);
    bool indirect = prof_bytes_left(&expression);
    uint64_t addend = 0;
    if (indirect && prof_bytes_fixed(&expression, 1) != OPERATION_LOAD)
        prof_bytes_spoil(&expression);
    if (prof_bytes_left(&expression) && *expression.next == OPERATION_ADD) {
        expression.next++;
        addend = prof_bytes_unsigned(&expression);
    }
    if (expression.spoiled || prof_bytes_left(&expression) || addend > UINT8_MAX)
        base = PROF_REGISTER_COUNT;
    define_frame(rule, base, offset);
    rule->indirect = indirect;
    rule->addend = (uint8_t)addend;
}

static void save_by_expression(struct machine *machine, uint64_t column)
{
    struct prof_bytes expression = take_expression(machine);
    uint64_t base = prof_bytes_fixed(&expression, 1) - OPERATION_REGISTER_0;
    int64_t offset = prof_bytes_signed(&expression);
    if (expression.spoiled || prof_bytes_left(&expression))
        lose(machine, column);
    else
        save(machine, column, PROF_SAVED_BY_REGISTER, base, offset);
}

static int64_t take_scaled(struct machine *machine, bool is_signed)
{
    uint64_t factor = is_signed ? (uint64_t)prof_bytes_signed(&machine->program)
                                : prof_bytes_unsigned(&machine->program);
    return (int64_t)(factor * (uint64_t)machine->entry->data_unit);
}

/* The instructions whose first operand is a register. */
static void run_on_register(struct machine *machine, unsigned instruction, uint64_t column)
{
    struct prof_bytes *program = &machine->program;
    switch (instruction) {
    case OFFSET_EXTENDED:
    case OFFSET_SIGNED:
        save(machine, column, PROF_SAVED_IN_FRAME, 0,
             take_scaled(machine, instruction == OFFSET_SIGNED));
        return;
    case RESTORE_EXTENDED:
        restore(machine, column);
        return;
    case UNDEFINED:
        save(machine, column, PROF_SAVED_NOWHERE, 0, 0);
        return;
    case SAME_VALUE:
        save(machine, column, PROF_SAVED_UNCHANGED, 0, 0);
        return;
    case REGISTER:
        save(machine, column, PROF_SAVED_IN_REGISTER, prof_bytes_unsigned(program), 0);
        return;
    case EXPRESSION:
        save_by_expression(machine, column);
        return;
    case VALUE_OFFSET:
    case VALUE_OFFSET_SIGNED:
        take_scaled(machine, instruction == VALUE_OFFSET_SIGNED);
        lose(machine, column);
        return;
    case VALUE_EXPRESSION:
        take_expression(machine);
        lose(machine, column);
        return;
    case DEFINE_FRAME:
        define_frame(&machine->rule, column, (int64_t)prof_bytes_unsigned(program));
        return;
    case DEFINE_FRAME_SIGNED:
        define_frame(&machine->rule, column, take_scaled(machine, true));
        return;
    case DEFINE_FRAME_REGISTER:
        define_frame(&machine->rule, column, machine->rule.offset);
        return;
    default:
        prof_bytes_spoil(program);
    }
}

static void run_extended(struct machine *machine, unsigned instruction)
{
    struct prof_bytes *program = &machine->program;
    struct prof_rule *rule = &machine->rule;
    switch (instruction) {
    case NOP:
        return;
    case ADVANCE_1:
    case ADVANCE_2:
    case ADVANCE_4:
        machine->location += prof_bytes_fixed(program, (size_t)1 << (instruction - ADVANCE_1)) *
                             machine->entry->code_unit;
        return;
    case REMEMBER_STATE:
        if (machine->remembered_count < REMEMBERED_LIMIT)
            machine->remembered[machine->remembered_count++] = *rule;
        else
            prof_bytes_spoil(program);
        return;
    case RESTORE_STATE:
        if (machine->remembered_count)
            *rule = machine->remembered[--machine->remembered_count];
        else
            prof_bytes_spoil(program);
        return;
    case DEFINE_FRAME_OFFSET:
        define_frame(rule, rule->base, (int64_t)prof_bytes_unsigned(program));
        return;
    case DEFINE_FRAME_OFFSET_SIGNED:
        define_frame(rule, rule->base, take_scaled(machine, true));
        return;
    case DEFINE_FRAME_EXPRESSION:
        define_frame_by_expression(rule, take_expression(machine));
        return;
    case ARGUMENTS_SIZE:
        prof_bytes_unsigned(program);
        return;
    default:
        run_on_register(machine, instruction, prof_bytes_unsigned(program));
    }
}

static bool run(struct machine *machine, struct prof_bytes program, uint64_t target)
{
    machine->program = program;
    while (prof_bytes_left(&machine->program) && machine->location <= target) {
        unsigned instruction = *machine->program.next++;
        unsigned operand = instruction & OPERAND_BITS;
        if (instruction >= RESTORE)
            restore(machine, operand);
        else if (instruction >= OFFSET)
            run_on_register(machine, OFFSET_EXTENDED, operand);
        else if (instruction >= ADVANCE)
            machine->location += operand * machine->entry->code_unit;
        else
            run_extended(machine, instruction);
    }
    return !machine->program.spoiled;
}

static enum prof_rule_kind evaluate(const struct prof_unwind_entry *entry, uintptr_t address,
                                    struct prof_rule *rule)
{
    struct machine machine;
    machine.entry = entry;
    machine.location = machine.remembered_count = 0;
    machine.rule = machine.initial = (struct prof_rule){.base = PROF_REGISTER_COUNT};
    if (!run(&machine, entry->common_program, UINT64_MAX))
        return PROF_RULE_UNKNOWN;
    machine.initial = machine.rule;
    if (!run(&machine, entry->own_program, address - entry->start))
        return PROF_RULE_UNKNOWN;
    *rule = machine.rule;
    if (rule->saved[0].way == PROF_SAVED_NOWHERE)
        return PROF_RULE_OUTERMOST;
    return rule->base < PROF_REGISTER_COUNT ? PROF_RULE_CALLED : PROF_RULE_UNKNOWN;
}

static enum prof_rule_kind classify(const struct prof_segments *segments, uintptr_t address,
                                    bool is_instruction, struct prof_rule *rule)
{
    /* A call can be the last instruction of its function. */
    uintptr_t inside = address - !is_instruction;
    struct prof_bytes code = prof_segment_at(segments, inside, PF_X | PF_R);
    if (code.spoiled)
        return PROF_RULE_NOT_CODE;
    struct prof_unwind_entry entry;
    bool found = prof_unwind_entry_find(segments, inside, &entry);
    if (found && entry.is_signal_trampoline)
        return PROF_RULE_SIGNAL;
    if (!is_instruction &&
        !prof_code_follows_call((const unsigned char *)address, address - (uintptr_t)code.next))
        return prof_unwind_entry_find(segments, address, &entry) && entry.start == address
                   ? PROF_RULE_AFTER_FIBER
                   : PROF_RULE_NOT_CODE;
    if (!found)
        return PROF_RULE_UNKNOWN;
    enum prof_rule_kind kind = evaluate(&entry, inside, rule);
    rule->distance = address - entry.start;
    return kind;
}

void prof_rule_find(const struct prof_segments *segments, uintptr_t address, bool is_instruction,
                    struct prof_rule *rule)
{
    *rule = (struct prof_rule){0};
    rule->kind = classify(segments, address, is_instruction, rule);
}
