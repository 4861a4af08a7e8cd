/* What the unwinder learns from machine code itself. */
#ifndef PROF_ARCH_STACKS_CODE_H
#define PROF_ARCH_STACKS_CODE_H

#include <stdbool.h>
#include <stddef.h>

/* Code without unwind tables, such as a PLT entry, has its return address among so many words at
 * the top of the stack. */
enum { PROF_STUB_WORDS = 3 };

/* Whether a call instruction may end at `end`, before which so many bytes can be read. */
bool prof_code_follows_call(const unsigned char *end, size_t available);

#endif
