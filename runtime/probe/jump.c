#include "probe/jump.h"

#include "abi/profile.h"
#include "probe/body.h"
#include "probe/sections.h"

enum {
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
    if (*start == JUMP_NEAR)
        return PROF_JUMP_NEAR;
    if (*start == JUMP_SHORT)
        return PROF_JUMP_SHORT;
    if (!is_indirect(code))
        return *code == JUMP_NEAR || *code == JUMP_SHORT ? PROF_JUMP_OTHER : PROF_JUMP_DELICATE;
    unsigned mode = code[1] >> 6, base = code[1] & 7;
    if (mode != 3 && base == PROF_RSP && (code[2] & 7) == PROF_RSP && !(rex & REX_B))
        return PROF_JUMP_DELICATE;
    bool simple = code == start && mode != 2 && (base <= PROF_RDX || base >= PROF_RSI);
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
    if (base == PROF_RSP) {
        unsigned index = (*code >> 3 & 7) | (rex & REX_X ? 8 : 0);
        if (index != PROF_RSP)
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
    return starts_with(code, "\xf3\x0f\x1e\xfa") ? code + PROF_LANDING_SIZE : code;
}

/* The slot that the code jumps through if it is a PLT entry, or null. */
static const uintptr_t *plt_slot(uintptr_t address)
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

const struct prof_body *prof_jump_callee(uintptr_t target)
{
    const uintptr_t *slot = target ? plt_slot(target) : NULL;
    if (slot)
        target = *slot;
    return target ? prof_body_at(prof_after_preamble((const unsigned char *)target)) : NULL;
}

/* Whether the bytes are in a module that cannot be unloaded without the runtime's knowledge. */
static bool is_loaded(uintptr_t address, size_t size, unsigned flags)
{
    const struct prof_image *image = prof_image_at(address);
    return image && (image->module || image->flags & PROF_MODULE_PROGRAM) &&
           prof_segment_holding(image, address, size, PF_R | flags);
}

bool prof_jump_led_to(uintptr_t target, const struct prof_body *body)
{
    if (target + PROF_PROBE_SIZE == body->key)
        return true;
    if (!is_loaded(target, PROF_PROBE_SIZE, PF_X))
        return false;
    const uintptr_t *slot = plt_slot(target);
    if (slot && !is_loaded((uintptr_t)slot, sizeof *slot, 0))
        return false;
    uintptr_t callee = slot ? *slot : target;
    return is_loaded(callee, PROF_PROBE_SIZE, PF_X) &&
           prof_body_at(prof_after_preamble((const unsigned char *)callee)) == body;
}
