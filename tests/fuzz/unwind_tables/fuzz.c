/* Unwind tables: nothing outside the segment is read, and a rule names only registers that exist.
 *
 * The input is the instructions of the one function in a well-formed table. Its first bytes also
 * choose a byte of that table to damage. */
#include "arch/stacks/code.h"
#include "stacks/rule.h"

#include <stdlib.h>
#include <string.h>

enum { DAMAGE_SIZE = 4, COMMON_AT = 20, OWN_AT = 42, CODE_AT = 59 };

// clang-format off
static const unsigned char table[CODE_AT] = {
    /* The index: its version and encodings, the section, one row. */
    1, 0x1b, 0x03, 0x3b, 16, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, OWN_AT, 0, 0, 0,
    /* The CIE, by which the return address lies at the stack pointer. */
    18, 0, 0, 0, 0, 0, 0, 0, 1, 'z', 'R', 0, 1, 0x78, 16, 1, 0x1b, 0x0c, 7, 8, 0x90, 1,
    /* The FDE, without its length: the way back to the CIE, and all the segment as its code. */
    0, 0, 0, 0, OWN_AT + 4 - COMMON_AT, 0, 0, 0, 256 - (OWN_AT + 8), 0xff, 0xff, 0xff, 0, 0, 1, 0, 0};
// clang-format on

static void check(const struct prof_rule *rule)
{
    if (rule->kind != PROF_RULE_CALLED)
        return;
    if (rule->base >= PROF_REGISTER_COUNT)
        abort();
    for (size_t index = 0; index < PROF_TRACKED_COUNT; index++)
        if (rule->saved[index].way >= PROF_SAVED_BY_REGISTER &&
            rule->saved[index].base > PROF_REGISTER_COUNT)
            abort();
}

static void look_up_all(const unsigned char *memory, size_t size, bool is_plain)
{
    const Elf64_Phdr headers[] = {{.p_type = PT_LOAD, .p_flags = PF_R | PF_X, .p_filesz = size},
                                  {.p_type = PT_GNU_EH_FRAME}};
    struct prof_segments segments = {headers, 2, (uintptr_t)memory};
    const size_t offsets[] = {0, 1, 7, size / 2, size - 1, size};
    for (size_t index = 0; index < 2 * sizeof offsets / sizeof *offsets; index++) {
        struct prof_rule rule;
        size_t offset = offsets[index / 2];
        prof_rule_find(&segments, segments.bias + offset, index % 2, &rule);
        check(&rule);
        /* Or the fuzzer would be stopped at the first check of the table. */
        if (is_plain && index == 1 && (rule.kind != PROF_RULE_CALLED || rule.offset != 8))
            abort();
        prof_code_frame_room(memory + offset, size - offset);
        prof_code_stub_slot(memory + offset, size - offset);
        prof_code_call_target(memory + offset, offset);
    }
}

static void try_table(const uint8_t *damage, const uint8_t *program, size_t program_size)
{
    size_t size = CODE_AT + program_size;
    unsigned char *memory = malloc(size);
    memcpy(memory, table, CODE_AT);
    memcpy(memory + CODE_AT, program, program_size);
    memcpy(memory + OWN_AT, &(uint32_t){(uint32_t)(size - OWN_AT - 4)}, 4);
    for (size_t index = 0; damage && index < DAMAGE_SIZE; index += 2)
        if (damage[index] < CODE_AT)
            memory[damage[index]] = damage[index + 1];
    look_up_all(memory, size, !damage);
    free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < DAMAGE_SIZE)
        try_table(NULL, table, 0);
    else
        try_table(data, data + DAMAGE_SIZE, size - DAMAGE_SIZE);
    return 0;
}
