/* A thread's registers, as a core file holds them. */
#ifndef PROF_ARCH_TRACE_CORE_FILE_H
#define PROF_ARCH_TRACE_CORE_FILE_H

#include "arch/machine.h"

#include <sys/user.h>

enum { PROF_CORE_MACHINE = EM_X86_64 };

static inline void prof_core_registers(struct user_regs_struct *registers, uintptr_t instruction,
                                       uintptr_t stack, const void *thread_pointer)
{
    enum { USER_CODE_SEGMENT = 0x33 };
    prof_zero(registers, sizeof *registers);
    registers->rip = instruction;
    registers->rsp = stack;
    registers->cs = USER_CODE_SEGMENT;
    registers->fs_base = (uintptr_t)thread_pointer;
}

/* Those from which a debugger can unwind the calling function. */
__attribute__((always_inline)) static inline void
prof_core_own_registers(struct user_regs_struct *registers)
{
    prof_core_registers(registers, 0, 0, prof_thread_pointer());
    __asm__ volatile("lea 0(%%rip), %%rax; mov %%rax, %0; mov %%rsp, %1; mov %%rbp, %2;"
                     "mov %%rbx, %3; mov %%r12, %4; mov %%r13, %5; mov %%r14, %6; mov %%r15, %7"
                     : "=m"(registers->rip), "=m"(registers->rsp), "=m"(registers->rbp),
                       "=m"(registers->rbx), "=m"(registers->r12), "=m"(registers->r13),
                       "=m"(registers->r14), "=m"(registers->r15)
                     :
                     : "rax");
}

#endif
