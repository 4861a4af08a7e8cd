/* See arch/calls.h. */
#include "arch/function.inc"

#include <sys/syscall.h>

#define CLONE_CHILD_CLEARTID 0x200000

/* XSAVE's standard format, as far as the end of the AVX-512 state. */
#define STATE_SIZE 2688
#define STATE_HEADER 512

.macro open_frame
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
.endm

.macro close_frame
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
.endm

begin prof_call_preserving
    open_frame
    .irp register, rdx, rdi, rsi, rcx, r8, r9, r10, r11
    pushq %\register
    .endr
    subq $STATE_SIZE, %rsp
    andq $-64, %rsp
    movq %rax, %r11
    movl prof_saved_components(%rip), %eax
    xorl %edx, %edx
    testl %eax, %eax
    jz 1f
    .irp offset, 0, 8, 16, 24, 32, 40, 48, 56
    movq %rdx, STATE_HEADER + \offset(%rsp)
    .endr
    xsave64 (%rsp)
    jmp 2f
1:  fxsave64 (%rsp)
2:  movq -8(%rbp), %rdx
    call *%r11
    movq %rax, %r11
    movl prof_saved_components(%rip), %eax
    xorl %edx, %edx
    testl %eax, %eax
    jz 3f
    xrstor64 (%rsp)
    jmp 4f
3:  fxrstor64 (%rsp)
4:  movq %r11, %rax
    leaq -64(%rbp), %rsp
    .irp register, r11, r10, r9, r8, rcx, rsi, rdi, rdx
    popq %\register
    .endr
    close_frame
    ret
end prof_call_preserving

begin prof_call_keeping_registers
    movq %rsi, %rax
    jmp prof_call_preserving
end prof_call_keeping_registers

begin prof_call_on_stack
    open_frame
    movq %rdx, %rsp
    call *%rsi
    close_frame
    ret
end prof_call_on_stack

begin prof_call_in_clone
    movq %rdi, %r8
    movq %rsi, %r9
    movl $1, -8(%rsp)
    leaq -8(%rsp), %r10
    leaq -24(%rsp), %rsi
    movq %rdx, %rdi
    orq $CLONE_CHILD_CLEARTID, %rdi
    movl $SYS_clone, %eax
    syscall
    testq %rax, %rax
    jz 3f
    js 2f
    movq %r10, %rdi
    xorl %esi, %esi /* FUTEX_WAIT */
    movl $1, %edx
    xorl %r10d, %r10d
1:  movl $SYS_futex, %eax
    syscall
    movl (%rdi), %eax
    testl %eax, %eax
    jnz 1b
2:  ret
3:  .cfi_undefined %rip
    movq %r8, %rdi
    call *%r9
    xorl %edi, %edi
    movl $SYS_exit, %eax
    syscall
end prof_call_in_clone

/* Unwinders know a signal frame by exactly these two instructions, provided that no unwind table
 * covers the byte before them. gdb also goes by the name. */
    nop
    .globl prof_signal_return
    .hidden prof_signal_return
    .type __restore_rt, @function
__restore_rt:
prof_signal_return:
    movq $SYS_rt_sigreturn, %rax
    syscall
    .size __restore_rt, . - __restore_rt
