/* Bounded reading of untrusted bytes. A read past the end, or of a malformed number, sets `failed`
 * and gives zero, as does every later one; so check once, after a group of reads. */
#ifndef PROF_BASE_CURSOR_H
#define PROF_BASE_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct cursor {
    const unsigned char *next;
    size_t left;
    bool swapped; /* fixed-width fields are in the other byte order */
    bool failed;
};

struct cursor cursor_over(const void *bytes, size_t size, bool swapped);

/* An integer of 1, 2, 4 or 8 bytes. */
uint64_t cursor_fixed(struct cursor *cursor, size_t size);

/* Unsigned LEB128. */
uint64_t cursor_number(struct cursor *cursor);

/* Signed LEB128. */
int64_t cursor_signed_number(struct cursor *cursor);

/* The next `size` bytes, as a cursor of their own. */
struct cursor cursor_take(struct cursor *cursor, uint64_t size);

/* A length and that many bytes: a record of abi/container.h. */
struct cursor cursor_record(struct cursor *cursor);

/* The fields of a record. One that is missing altogether is zero or empty, and no failure. */
uint64_t field_number(struct cursor *record);
struct cursor field_bytes(struct cursor *record);

#endif
