/* In a file of its own, so that a test can put itself in front of it with --wrap. */

    .text
    .globl prof_system_call
    .hidden prof_system_call
    .type prof_system_call, @function
prof_system_call:
    .cfi_startproc
    movq %rdi, %rax
    movq %rsi, %rdi
    movq %rdx, %rsi
    movq %rcx, %rdx
    movq %r8, %r10
    movq %r9, %r8
    movq 8(%rsp), %r9
    syscall
    ret
    .cfi_endproc
    .size prof_system_call, . - prof_system_call

    .section .note.GNU-stack, "", @progbits
