#include "symbols/branches.h"

#include <string.h>

enum {
    CALL = 0xe8,
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    SHORT_JUMP_IF = 0x70, /* plus one of 16 conditions */
    LONG_OPCODE = 0x0f,
    JUMP_IF = 0x80, /* likewise, after LONG_OPCODE */
    INDIRECT = 0xff,
    CALL_BY_SLOT = 0x15, /* after INDIRECT: *slot(%rip) */
    JUMP_BY_SLOT = 0x25,
    CONDITION_MASK = 0x0f,
    DIRECT_CALL_SIZE = 5,
    SLOT_CALL_SIZE = 6,
    STUB_SIZE = 16,
};

struct code {
    uint64_t address;
    struct cursor bytes;
};

static struct code code_at(const struct binary *binary, uint64_t address)
{
    return (struct code){address, elf_file_bytes_at(&binary->file, address)};
}

static unsigned next_byte(struct code *code)
{
    code->address++;
    return (unsigned)cursor_fixed(&code->bytes, 1);
}

/* A signed distance from the end of the instruction, which it ends. */
static uint64_t next_target(struct code *code, size_t size)
{
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    code->address += size;
    uint64_t distance = (cursor_fixed(&code->bytes, size) ^ sign) - sign;
    return code->bytes.failed ? 0 : code->address + distance;
}

static uint32_t routine_starting_at(const struct binary *binary, uint64_t address)
{
    uint32_t routine = binary_find_routine(binary, address);
    return routine && binary_routine(binary, routine)->start == address ? routine : 0;
}

static struct branch through_slot(struct binary *binary, uint64_t address)
{
    const struct slot *slot = binary_find_slot(binary, address);
    if (!slot)
        return (struct branch){0};
    if (slot->symbol)
        return (struct branch){.symbol = slot->symbol};
    return (struct branch){.routine = routine_starting_at(binary, slot->resolver)};
}

/* Linkers differ in what they put before a stub's jump. */
static struct branch to_address(struct binary *binary, uint64_t target)
{
    if (!binary_plt_holds(binary, target))
        return (struct branch){.routine = routine_starting_at(binary, target)};
    struct code stub = code_at(binary, target);
    for (unsigned last = 0; stub.address - target < STUB_SIZE;) {
        unsigned byte = next_byte(&stub);
        if (last == INDIRECT && byte == JUMP_BY_SLOT)
            return through_slot(binary, next_target(&stub, sizeof(int32_t)));
        last = byte;
    }
    return (struct branch){0};
}

struct branch branch_of_call(struct binary *binary, uint64_t return_address)
{
    struct code direct = code_at(binary, return_address - DIRECT_CALL_SIZE);
    if (next_byte(&direct) == CALL)
        return to_address(binary, next_target(&direct, sizeof(int32_t)));
    struct code by_slot = code_at(binary, return_address - SLOT_CALL_SIZE);
    unsigned opcode = next_byte(&by_slot);
    if (opcode == INDIRECT && next_byte(&by_slot) == CALL_BY_SLOT)
        return through_slot(binary, next_target(&by_slot, sizeof(int32_t)));
    return (struct branch){0};
}

static struct branch decode_jump(struct binary *binary, struct code code)
{
    unsigned opcode = next_byte(&code);
    if (opcode == SHORT_JUMP || (opcode & ~CONDITION_MASK) == SHORT_JUMP_IF)
        return to_address(binary, next_target(&code, sizeof(int8_t)));
    if (opcode == JUMP ||
        (opcode == LONG_OPCODE && (next_byte(&code) & ~CONDITION_MASK) == JUMP_IF))
        return to_address(binary, next_target(&code, sizeof(int32_t)));
    if (opcode == INDIRECT && next_byte(&code) == JUMP_BY_SLOT)
        return through_slot(binary, next_target(&code, sizeof(int32_t)));
    return (struct branch){0};
}

struct branch branch_of_jump(struct binary *binary, uint64_t address)
{
    return decode_jump(binary, code_at(binary, address));
}

void find_tail_jumps(struct binary *binary, uint32_t routine, branch_list *jumps)
{
    uint64_t end = binary_routine(binary, routine)->end;
    struct code code = code_at(binary, binary_routine(binary, routine)->start);
    for (; code.address < end && code.bytes.left; next_byte(&code)) {
        struct branch jump = decode_jump(binary, code);
        jump.address = code.address;
        if (jump.symbol || (jump.routine && jump.routine != routine))
            *LIST_APPEND(jumps) = jump;
    }
}

bool returns_from_signal(const struct binary *binary, uint64_t address)
{
    /* mov $__NR_rt_sigreturn, %rax; syscall */
    static const unsigned char pattern[] = {0x48, 0xc7, 0xc0, 0x0f, 0x00, 0x00, 0x00, 0x0f, 0x05};
    struct cursor bytes = code_at(binary, address).bytes;
    return bytes.left >= sizeof pattern && memcmp(bytes.next, pattern, sizeof pattern) == 0;
}
