/* Decodes the jump of a tail call. That alone tells the callee from a function that the caller's
 * caller calls later, from the same instruction and with the same stack pointer. */
#ifndef PROF_PROBE_JUMP_H
#define PROF_PROBE_JUMP_H

#include <stdbool.h>
#include <stdint.h>

/* The general registers, in the order of their encodings. */
enum prof_register { PROF_RAX, PROF_RCX, PROF_RDX, PROF_RSP = 4, PROF_RSI = 6, PROF_RDI };

enum prof_jump_form {
    /* No probe may go before it: it is conditional and needs the flags, or it reads the stack,
     * where a call would overwrite the red zone. */
    PROF_JUMP_DELICATE,
    PROF_JUMP_NEAR,  /* direct, in five bytes */
    PROF_JUMP_SHORT, /* direct, in two */
    /* Without prefixes, to %rax, %rcx, %rdx, %rsi or %rdi, or through memory at an offset of at
     * most one byte from it. */
    PROF_JUMP_SIMPLE,
    PROF_JUMP_OTHER,
};

enum prof_jump_form prof_jump_form(const unsigned char *code);

/* Returns 0 for anything but an unconditional jump. A direct jump needs no registers. */
uintptr_t prof_jump_target(const unsigned char *code, const uint64_t *registers);

/* The probed function that a jump is about to reach, if need be through a PLT entry, or null. */
const struct prof_body *prof_jump_callee(uintptr_t target);

/* The same of an earlier jump, whose target may have been unmapped since. */
bool prof_jump_led_to(uintptr_t target, const struct prof_body *body);

/* Skips what may come before an entry probe: an endbr64, and the signature that Clang up to 16 puts
 * at the start of a function for -fsanitize=function. */
const unsigned char *prof_after_preamble(const unsigned char *code);

#endif
