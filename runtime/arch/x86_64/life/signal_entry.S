/* See arch/life/signal_frame.h. */
#include "arch/function.inc"

/* No call is under way when the stack changes, so a shadow stack needs no change. */
begin prof_signal_entry
    endbr64
    .irp register, rdi, rsi, rdx
    pushq %\register
    .cfi_adjust_cfa_offset 8
    .endr
    call prof_signal_receive
    .irp register, rdx, rsi, rdi
    popq %\register
    .cfi_adjust_cfa_offset -8
    .endr
    testq %rax, %rax
    jz 1f
    subq %rdx, %rax
    addq %rax, %rsi
    addq %rax, %rdx
    addq %rax, %rsp
    jmp prof_signal_deliver
1:  ret
end prof_signal_entry
