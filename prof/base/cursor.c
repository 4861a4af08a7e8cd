#include "base/cursor.h"

struct cursor cursor_over(const void *bytes, size_t size, bool swapped)
{
    return (struct cursor){.next = bytes, .left = size, .swapped = swapped};
}

static void give_up(struct cursor *cursor)
{
    cursor->failed = true;
    cursor->left = 0;
}

struct cursor cursor_take(struct cursor *cursor, uint64_t size)
{
    if (size > cursor->left)
        give_up(cursor);
    struct cursor part = *cursor;
    if (cursor->failed)
        return part;
    part.left = size;
    if (size)
        cursor->next += size;
    cursor->left -= size;
    return part;
}

uint64_t cursor_fixed(struct cursor *cursor, size_t size)
{
    struct cursor bytes = cursor_take(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.left; i++)
        value = value << 8 | bytes.next[cursor->swapped ? i : size - 1 - i];
    return value;
}

uint64_t cursor_number(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; cursor->left; shift += 7) {
        unsigned char byte = *cursor->next++;
        cursor->left--;
        if (shift == 63 && byte > 1)
            break;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    give_up(cursor);
    return 0;
}

int64_t cursor_signed_number(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; cursor->left && shift < 64; shift += 7) {
        unsigned char byte = *cursor->next++;
        cursor->left--;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return (int64_t)(value - ((uint64_t)(byte & 0x40) << 1 << shift));
    }
    give_up(cursor);
    return 0;
}

struct cursor cursor_record(struct cursor *cursor)
{
    return cursor_take(cursor, cursor_number(cursor));
}

uint64_t field_number(struct cursor *record)
{
    return record->left ? cursor_number(record) : 0;
}

struct cursor field_bytes(struct cursor *record)
{
    return cursor_take(record, field_number(record));
}
