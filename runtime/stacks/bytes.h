/* A bounded cursor over an unwind table. A read past the end gives 0 and spoils the cursor, so
 * callers check once, when they are done. */
#ifndef PROF_STACKS_BYTES_H
#define PROF_STACKS_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct prof_bytes {
    const unsigned char *next, *end;
    bool spoiled;
};

static inline size_t prof_bytes_left(const struct prof_bytes *bytes)
{
    return (size_t)(bytes->end - bytes->next);
}

void prof_bytes_spoil(struct prof_bytes *bytes);

/* Takes the next bytes, and gives a cursor over them. */
struct prof_bytes prof_bytes_take(struct prof_bytes *bytes, uint64_t size);

/* A little-endian number of up to 8 bytes. */
uint64_t prof_bytes_fixed(struct prof_bytes *bytes, size_t size);

/* LEB128. */
uint64_t prof_bytes_unsigned(struct prof_bytes *bytes);
int64_t prof_bytes_signed(struct prof_bytes *bytes);

/* The parts of a pointer's encoding (DW_EH_PE_*). */
enum { PROF_POINTER_FORMAT = 0x0f, PROF_POINTER_BASE = 0x70 };

/* A pointer that is absolute or relative to its own address. */
uintptr_t prof_bytes_pointer(struct prof_bytes *bytes, unsigned encoding);

#endif
