/* glibc mixes the pointers in a jmp_buf with a secret and rotates them. Where it keeps the secret
 * has changed between releases, so that is derived from a buffer whose stack pointer is known. */
#include "arch/probe/registers.h"

enum { STACK_WORD = 6, ADDRESS_WORD = 7, ROTATION = 17, LONGEST_LESSON = 4096 };

static uintptr_t secret;

static uintptr_t reveal(const jmp_buf buffer, int index)
{
    uintptr_t word = (uintptr_t)buffer->__jmpbuf[index];
    return (word >> ROTATION | word << (64 - ROTATION)) ^ secret;
}

uintptr_t prof_jump_buffer_stack(const jmp_buf buffer)
{
    return reveal(buffer, STACK_WORD);
}

bool prof_jump_buffers_learn(void)
{
    jmp_buf buffer;
    uintptr_t stack = 0;
    (void)_setjmp(buffer);
    __asm__ volatile("movq %%rsp, %0" : "=r"(stack));
    secret ^= reveal(buffer, STACK_WORD) ^ stack;
    /* With the right secret, the buffer leads back into this function. */
    return reveal(buffer, ADDRESS_WORD) - (uintptr_t)prof_jump_buffers_learn < LONGEST_LESSON;
}
