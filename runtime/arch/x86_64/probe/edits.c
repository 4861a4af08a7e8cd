#include "arch/probe/edits.h"

#include "abi/tables.h"
#include "base/text.h"

enum {
    CALL = 0xe8,
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    RETURN = 0xc3,
    /* These change only the flags, whatever their operands of one and four bytes. */
    TEST_AL = 0xa8,
    TEST_EAX = 0xa9,
    SHORT_JUMP_SIZE = 2,
};

enum step { FREE_OPERAND, WRITE_OPERAND, ENABLE_EXIT, ENABLE_ENTRY };
_Static_assert(ENABLE_ENTRY + 1 == PROF_PATCH_STEP_COUNT, "these are all the steps");

bool prof_patch_is_dormant(const unsigned char *code, enum prof_patch_form form)
{
    if (form == PROF_PATCH_RETURN)
        return code[0] == RETURN;
    if (form == PROF_PATCH_SLED)
        return code[0] == SHORT_JUMP && code[1] == PROF_SLED_SIZE - SHORT_JUMP_SIZE;
    return prof_equal_bytes(code, "\x0f\x1f\x44\x00", 4);
}

static intptr_t distance_to(const unsigned char *code, enum prof_patch_form form,
                            uintptr_t destination)
{
    size_t size = form == PROF_PATCH_SLED ? PROF_SLED_SIZE : PROF_PROBE_SIZE;
    return (intptr_t)(destination - (uintptr_t)(code + size));
}

bool prof_patch_reaches(const unsigned char *code, enum prof_patch_form form, uintptr_t destination)
{
    intptr_t distance = distance_to(code, form, destination);
    return distance == (int32_t)distance;
}

static struct prof_edit write_operand(enum prof_patch_form form, int32_t distance)
{
    static const struct prof_edit no_op_and_call = {
        SHORT_JUMP_SIZE, 5, {0x0f, 0x1f, 0x40, 0, CALL}};
    struct prof_edit edit =
        form == PROF_PATCH_SLED ? no_op_and_call : (struct prof_edit){.offset = 1};
    __builtin_memcpy(edit.bytes + edit.size, &distance, sizeof distance);
    edit.size += sizeof distance;
    return edit;
}

struct prof_edit prof_patch_edit(const unsigned char *code, enum prof_patch_form form,
                                 uintptr_t destination, unsigned step)
{
    static const unsigned char opcodes[] = {[PROF_PATCH_ENTRY] = CALL,
                                            [PROF_PATCH_CALL] = CALL,
                                            [PROF_PATCH_RETURN] = JUMP,
                                            [PROF_PATCH_SLED] = TEST_AL};
    if (step == FREE_OPERAND && (form == PROF_PATCH_ENTRY || form == PROF_PATCH_CALL))
        return (struct prof_edit){0, 1, {TEST_EAX}};
    if (destination && step == WRITE_OPERAND)
        return write_operand(form, (int32_t)distance_to(code, form, destination));
    if (destination && step == (form == PROF_PATCH_ENTRY ? ENABLE_ENTRY : ENABLE_EXIT))
        return (struct prof_edit){0, 1, {opcodes[form]}};
    return (struct prof_edit){0};
}
