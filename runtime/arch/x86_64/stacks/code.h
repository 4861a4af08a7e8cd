/* What the unwinder learns from machine code itself. */
#ifndef PROF_ARCH_STACKS_CODE_H
#define PROF_ARCH_STACKS_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Code without unwind tables, such as a PLT entry, has its return address among so many words at
 * the top of the stack. */
enum { PROF_STUB_WORDS = 3 };

/* Whether a call instruction may end at `end`, before which so many bytes can be read. */
bool prof_code_follows_call(const unsigned char *end, size_t available);

/* Where that call leads if it is a direct one; otherwise 0. */
uintptr_t prof_code_call_target(const unsigned char *end, size_t available);

/* If the code only jumps through a pointer, as a PLT entry does, where that lies; otherwise 0. */
uintptr_t prof_code_stub_slot(const unsigned char *start, size_t available);

/* What the code of a function with a frame pointer has set aside below its saved registers. */
struct prof_frame_room {
    size_t least;
    bool is_fixed; /* no more but for alignment and arguments, so there is no alloca */
};

struct prof_frame_room prof_code_frame_room(const unsigned char *start, size_t available);

#endif
