#include "arch/probe/jumps.h"

#include <stddef.h>

/* Encodings of registers. */
enum { RDX = 2, RSP = 4, RSI = 6 };

enum {
    CALL_NEAR = 0xe8,
    JUMP_NEAR = 0xe9,
    JUMP_SHORT = 0xeb,
    GROUP_FIVE = 0xff,
    GROUP_FIVE_JUMP = 4,
    THROUGH_RIP = 0x25,
    PREFIX_NO_TRACK = 0x3e,
    PREFIX_BOUND = 0xf2,
    PREFIX_CODE_SEGMENT = 0x2e,
    NO_OPERATION = 0x90,
    REX_B = 1,
    REX_X = 2,
    SIGNATURE_SIZE = 8,
    LANDING_SIZE = 4,
};

static int32_t read_offset(const unsigned char *code)
{
    int32_t offset;
    __builtin_memcpy(&offset, code, sizeof offset);
    return offset;
}

/* Returns the opcode's address. */
static const unsigned char *skip_prefixes(const unsigned char *code, unsigned *rex)
{
    while (*code == PREFIX_NO_TRACK || *code == PREFIX_BOUND || *code == PREFIX_CODE_SEGMENT ||
           *code == NO_OPERATION)
        code++;
    *rex = (*code & 0xf0) == 0x40 ? *code++ : 0;
    return code;
}

static bool is_indirect(const unsigned char *opcode)
{
    return *opcode == GROUP_FIVE && (opcode[1] >> 3 & 7) == GROUP_FIVE_JUMP;
}

enum prof_jump_form prof_jump_form(const unsigned char *start)
{
    unsigned rex;
    const unsigned char *code = skip_prefixes(start, &rex);
    if (!is_indirect(code))
        return *code == JUMP_NEAR || *code == JUMP_SHORT ? PROF_JUMP_DIRECT : PROF_JUMP_DELICATE;
    unsigned mode = code[1] >> 6, base = code[1] & 7;
    if (mode != 3 && base == RSP && (code[2] & 7) == RSP && !(rex & REX_B))
        return PROF_JUMP_DELICATE;
    bool simple = code == start && mode != 2 && (base <= RDX || base >= RSI);
    return simple ? PROF_JUMP_SIMPLE : PROF_JUMP_OTHER;
}

/* The value of the operand that starts with this ModRM byte. */
static uintptr_t operand_value(const unsigned char *code, unsigned rex, const uint64_t *registers)
{
    unsigned mode = *code >> 6, base = *code++ & 7;
    unsigned high_base = rex & REX_B ? 8 : 0;
    if (mode == 3)
        return registers[base | high_base];
    if (mode == 0 && base == 5)
        return *(const uintptr_t *)(code + 4 + read_offset(code));

    uintptr_t address = 0;
    if (base == RSP) {
        unsigned index = (*code >> 3 & 7) | (rex & REX_X ? 8 : 0);
        if (index != RSP)
            address = registers[index] << (*code >> 6);
        base = *code++ & 7;
    }
    bool has_base = mode != 0 || base != 5;
    if (has_base)
        address += registers[base | high_base];
    if (mode == 1)
        address += (int8_t)*code;
    else if (mode == 2 || !has_base)
        address += read_offset(code);
    return *(const uintptr_t *)address;
}

uintptr_t prof_jump_target(const unsigned char *code, const uint64_t *registers)
{
    unsigned rex;
    code = skip_prefixes(code, &rex);
    if (*code == JUMP_NEAR)
        return (uintptr_t)code + 5 + read_offset(code + 1);
    if (*code == JUMP_SHORT)
        return (uintptr_t)code + 2 + (int8_t)code[1];
    return is_indirect(code) ? operand_value(code + 1, rex, registers) : 0;
}

uintptr_t prof_call_target(const unsigned char *return_address)
{
    if (return_address[-5] != CALL_NEAR)
        return 0;
    return (uintptr_t)return_address + read_offset(return_address - 4);
}

static bool starts_with(const unsigned char *code, const char *bytes)
{
    size_t size = 0;
    while (bytes[size] && code[size] == (unsigned char)bytes[size])
        size++;
    return !bytes[size];
}

const unsigned char *prof_after_preamble(const unsigned char *code)
{
    if (starts_with(code, "\xeb\x06v2"))
        code += SIGNATURE_SIZE;
    return starts_with(code, "\xf3\x0f\x1e\xfa") ? code + LANDING_SIZE : code;
}

const uintptr_t *prof_plt_word(uintptr_t address)
{
    const unsigned char *code = prof_after_preamble((const unsigned char *)address);
    /* mold's entries begin by loading their index into %r11d. */
    if (starts_with(code, "\x41\xbb"))
        code += 6;
    if (*code == PREFIX_BOUND)
        code++;
    if (code[0] != GROUP_FIVE || code[1] != THROUGH_RIP)
        return NULL;
    return (const uintptr_t *)(code + 6 + read_offset(code + 2));
}
