#include "arch/stacks/code.h"

enum { DIRECT_CALL = 0xe8, DIRECT_CALL_SIZE = 5, INDIRECT_GROUP = 0xff, LONGEST_INDIRECT_CALL = 7 };

/* Whether these bytes are exactly one call through a register or memory, without its prefixes. */
static bool is_indirect_call(const unsigned char *code, size_t size)
{
    enum { CALL = 2, REGISTER_MODE = 3, HAS_INDEX = 4, NO_BASE = 5 };
    unsigned mode = code[1] >> 6;
    unsigned base = code[1] & 7;
    if (code[0] != INDIRECT_GROUP || (code[1] >> 3 & 7) != CALL)
        return false;
    if (mode == REGISTER_MODE)
        return size == 2;
    size_t length = 2;
    if (base == HAS_INDEX && length++ < size)
        base = code[2] & 7;
    if (mode == 1)
        length += 1;
    else if (mode == 2 || base == NO_BASE)
        length += 4;
    return length == size;
}

bool prof_code_follows_call(const unsigned char *end, size_t available)
{
    if (available >= DIRECT_CALL_SIZE && end[-DIRECT_CALL_SIZE] == DIRECT_CALL)
        return true;
    for (size_t size = 2; size <= LONGEST_INDIRECT_CALL && size <= available; size++)
        if (is_indirect_call(end - size, size))
            return true;
    return false;
}

static int32_t operand_at(const unsigned char *code)
{
    int32_t operand = 0;
    __builtin_memcpy(&operand, code, sizeof operand);
    return operand;
}

uintptr_t prof_code_call_target(const unsigned char *end, size_t available)
{
    if (available < DIRECT_CALL_SIZE || end[-DIRECT_CALL_SIZE] != DIRECT_CALL)
        return 0;
    return (uintptr_t)end + (uintptr_t)(intptr_t)operand_at(end - sizeof(int32_t));
}

uintptr_t prof_code_stub_slot(const unsigned char *start, size_t available)
{
    enum { LONGEST = 11, BOUNDS_PREFIX = 0xf2, JUMP_THROUGH_GLOBAL = 0x25, JUMP_SIZE = 6 };
    const int32_t branch_target = (int32_t)0xfa1e0ff3;
    if (available < LONGEST)
        return 0;
    start += operand_at(start) == branch_target ? sizeof branch_target : 0;
    start += *start == BOUNDS_PREFIX;
    if (start[0] != INDIRECT_GROUP || start[1] != JUMP_THROUGH_GLOBAL)
        return 0;
    return (uintptr_t)start + JUMP_SIZE + (uintptr_t)(intptr_t)operand_at(start + 2);
}

enum { WIDE = 0x48, HIGH_SOURCE = 0x04, MOVE = 0x89, REGISTER_FORM_SIZE = 3 };

/* By how much an instruction that subtracts a constant from %rsp, or adds one, lowers it. */
static int64_t constant_room(const unsigned char *code, size_t available)
{
    enum { SMALL = 0x83, LARGE = 0x81, SUBTRACT = 0xec, ADD = 0xc4 };
    size_t size = REGISTER_FORM_SIZE + (code[1] == LARGE ? sizeof(int32_t) : 1);
    if (code[0] != WIDE || (code[1] != SMALL && code[1] != LARGE) || available < size ||
        (code[2] != SUBTRACT && code[2] != ADD))
        return 0;
    int64_t operand = code[1] == LARGE ? operand_at(code + 3) : (int8_t)code[3];
    return code[2] == ADD ? -operand : operand;
}

/* Whether it subtracts a register from %rsp, or moves one there; but an epilogue does so with %rbp.
 */
static bool makes_varying_room(const unsigned char *code)
{
    enum { SUBTRACT = 0x29, TO_STACK = 0xc4, SOURCE_BITS = 0x38, FRAME_TO_STACK = 0xec };
    return (code[0] & ~HIGH_SOURCE) == WIDE && (code[1] == SUBTRACT || code[1] == MOVE) &&
           (code[2] & ~SOURCE_BITS) == TO_STACK && (code[0] != WIDE || code[2] != FRAME_TO_STACK);
}

/* Compilers mix other instructions into a prologue, so this looks at every byte. A part of a
 * function that was split off has no prologue. */
struct prof_frame_room prof_code_frame_room(const unsigned char *start, size_t available)
{
    enum { PROLOGUE_LIMIT = 128, CODE_LIMIT = 1 << 16, STACK_TO_FRAME = 0xe5 };
    struct prof_frame_room room = {0};
    for (size_t at = 0; at < CODE_LIMIT && at + REGISTER_FORM_SIZE <= available; at++) {
        const unsigned char *code = start + at;
        if (makes_varying_room(code))
            return (struct prof_frame_room){.least = room.least};
        if (at >= PROLOGUE_LIMIT)
            continue;
        room.is_fixed |= code[0] == WIDE && code[1] == MOVE && code[2] == STACK_TO_FRAME;
        int64_t size = room.least ? 0 : constant_room(code, available - at);
        if (size > 0)
            room.least = (size_t)size & -sizeof(uintptr_t);
    }
    return room;
}
