/* In a file of its own, so that a test can put itself in front of it with --wrap. */
#include "arch/function.inc"

begin prof_system_call
    movq %rdi, %rax
    movq %rsi, %rdi
    movq %rdx, %rsi
    movq %rcx, %rdx
    movq %r8, %r10
    movq %r9, %r8
    movq 8(%rsp), %r9
    syscall
    ret
end prof_system_call
