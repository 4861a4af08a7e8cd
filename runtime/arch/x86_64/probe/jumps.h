/* Decodes the instructions around probes. The target of a tail call's jump alone tells its callee
 * from a function that the caller's caller calls later, from the same instruction and with the same
 * stack pointer. */
#ifndef PROF_ARCH_PROBE_JUMPS_H
#define PROF_ARCH_PROBE_JUMPS_H

#include <stdbool.h>
#include <stdint.h>

enum prof_jump_form {
    /* No probe may go before it: it is conditional and needs the flags, or it reads the stack,
     * where a call would overwrite the red zone. */
    PROF_JUMP_DELICATE,
    PROF_JUMP_DIRECT,
    /* Without prefixes, to %rax, %rcx, %rdx, %rsi or %rdi, or through memory at an offset of at
     * most one byte from it. */
    PROF_JUMP_SIMPLE,
    PROF_JUMP_OTHER,
};

enum prof_jump_form prof_jump_form(const unsigned char *code);

/* Returns 0 for anything but an unconditional jump. A direct jump needs no registers. */
uintptr_t prof_jump_target(const unsigned char *code, const uint64_t *registers);

/* What the call before a return address in a function with probes calls, or 0 if it is not direct.
 */
uintptr_t prof_call_target(const unsigned char *return_address);

/* Skips what may come before an entry probe: an endbr64, and the signature that Clang up to 16 puts
 * at the start of a function for -fsanitize=function. */
const unsigned char *prof_after_preamble(const unsigned char *code);

/* The word that the code jumps through if it is a PLT entry, or null. */
const uintptr_t *prof_plt_word(uintptr_t address);

#endif
