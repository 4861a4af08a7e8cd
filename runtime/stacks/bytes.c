#include "stacks/bytes.h"

enum {
    ABSOLUTE = 0x00,
    ULEB128 = 0x01,
    UDATA2 = 0x02,
    UDATA4 = 0x03,
    UDATA8 = 0x04,
    SLEB128 = 0x09,
    SDATA2 = 0x0a,
    SDATA4 = 0x0b,
    SDATA8 = 0x0c,
    RELATIVE = 0x10,
};

void prof_bytes_spoil(struct prof_bytes *bytes)
{
    bytes->next = bytes->end;
    bytes->spoiled = true;
}

struct prof_bytes prof_bytes_take(struct prof_bytes *bytes, uint64_t size)
{
    if (bytes->spoiled || size > prof_bytes_left(bytes)) {
        prof_bytes_spoil(bytes);
        return *bytes;
    }
    bytes->next += size;
    return (struct prof_bytes){bytes->next - size, bytes->next, bytes->spoiled};
}

uint64_t prof_bytes_fixed(struct prof_bytes *bytes, size_t size)
{
    struct prof_bytes field = prof_bytes_take(bytes, size);
    uint64_t value = 0;
    while (field.end > field.next)
        value = value << 8 | *--field.end;
    return value;
}

static uint64_t read_leb128(struct prof_bytes *bytes, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && bytes->next < bytes->end; shift += 7) {
        uint64_t byte = *bytes->next++;
        value |= (byte & 0x7f) << shift;
        if (!(byte & 0x80))
            return is_signed && (byte & 0x40) ? value | ~UINT64_C(0x7f) << shift : value;
    }
    prof_bytes_spoil(bytes);
    return 0;
}

uint64_t prof_bytes_unsigned(struct prof_bytes *bytes)
{
    return read_leb128(bytes, false);
}

int64_t prof_bytes_signed(struct prof_bytes *bytes)
{
    return (int64_t)read_leb128(bytes, true);
}

static uint64_t read_format(struct prof_bytes *bytes, unsigned format)
{
    switch (format) {
    case ABSOLUTE:
    case UDATA8:
    case SDATA8:
        return prof_bytes_fixed(bytes, 8);
    case UDATA4:
        return prof_bytes_fixed(bytes, 4);
    case SDATA4:
        return (uint64_t)(int32_t)prof_bytes_fixed(bytes, 4);
    case UDATA2:
        return prof_bytes_fixed(bytes, 2);
    case SDATA2:
        return (uint64_t)(int16_t)prof_bytes_fixed(bytes, 2);
    case ULEB128:
    case SLEB128:
        return read_leb128(bytes, format == SLEB128);
    default:
        prof_bytes_spoil(bytes);
        return 0;
    }
}

uintptr_t prof_bytes_pointer(struct prof_bytes *bytes, unsigned encoding)
{
    unsigned base = encoding & PROF_POINTER_BASE;
    if (base != ABSOLUTE && base != RELATIVE)
        prof_bytes_spoil(bytes);
    uintptr_t origin = base == RELATIVE ? (uintptr_t)bytes->next : 0;
    return origin + read_format(bytes, encoding & PROF_POINTER_FORMAT);
}
