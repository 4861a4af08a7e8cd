/* The registers of an interrupted thread, by the numbers that unwind tables give them. */
#ifndef PROF_ARCH_CONTEXT_H
#define PROF_ARCH_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum {
    PROF_REGISTER_RESULT = 0,
    PROF_REGISTER_BASE = 3,  /* %rbx */
    PROF_REGISTER_FRAME = 6, /* %rbp */
    PROF_REGISTER_STACK = 7,
    PROF_REGISTER_ADDRESS = 16, /* of the instruction; in a caller, the return address */
    PROF_REGISTER_COUNT = 17,
};

/* The registers by which a frame that is making a call can be found, the address first. The dynamic
 * linker's lazy binding keeps its frame in %rbx. */
enum { PROF_TRACKED_COUNT = 4 };
static const uint8_t prof_tracked_registers[PROF_TRACKED_COUNT] = {
    PROF_REGISTER_ADDRESS, PROF_REGISTER_STACK, PROF_REGISTER_FRAME, PROF_REGISTER_BASE};

/* Where a ucontext_t holds a register. One lies at the stack pointer of a signal's trampoline. */
static inline size_t prof_context_offset(unsigned number)
{
    static const uint8_t indexes[PROF_REGISTER_COUNT] = {
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
        REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    return offsetof(ucontext_t, uc_mcontext.gregs) + indexes[number] * sizeof(greg_t);
}

static inline uintptr_t prof_context_register(const ucontext_t *context, unsigned number)
{
    return *(const uintptr_t *)((const char *)context + prof_context_offset(number));
}

enum { PROF_SYSTEM_CALL_SIZE = 2, PROF_SYSTEM_CALL_ARGUMENTS = 6 };
static const uint8_t prof_system_call_registers[PROF_SYSTEM_CALL_ARGUMENTS] = {5, 4, 1, 10, 8, 9};

/* The instruction leaves its return address in %rcx. */
static inline bool prof_context_follows_system_call(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RCX] == context->uc_mcontext.gregs[REG_RIP];
}

/* Fills the tracked registers as they are at this point of the calling function. */
static inline __attribute__((always_inline)) void prof_read_registers(uintptr_t *registers)
{
    __asm__ volatile("movq %%rbx, 3*8(%0)\n\t"
                     "movq %%rbp, 6*8(%0)\n\t"
                     "movq %%rsp, 7*8(%0)\n\t"
                     "leaq 0(%%rip), %%rax\n\t"
                     "movq %%rax, 16*8(%0)"
                     :
                     : "D"(registers)
                     : "rax", "memory");
}

#endif
