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
