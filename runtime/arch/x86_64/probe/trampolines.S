/* Where probes lead when there is no fast path: see probe/calls.h. */
#include "arch/function.inc"
#include "arch/probe/activation.inc"

#define SAVED_SIZE 128

.macro each_register action
    \action %rax, 0
    \action %rcx, 8
    \action %rdx, 16
    \action %rsi, 48
    \action %rdi, 56
    \action %r8, 64
    \action %r9, 72
    \action %r10, 80
    \action %r11, 88
.endm

.macro save register, offset
    mov \register, \offset(%rsp)
.endm

.macro restore register, offset
    mov \offset(%rsp), \register
.endm

/* The operand of a tail jump may use any register, and a caller's frame some of them. */
.macro save_the_rest
    save %rbx, 24
    lea 16(%rbp), %rax
    save %rax, 32
    mov (%rbp), %rax
    save %rax, 40
    save %r12, 96
    save %r13, 104
    save %r14, 112
    save %r15, 120
.endm

/* A return needs nothing if the top of the stack is a call further up. */
.macro skip_unless_followed
    mov %r11, -8(%rsp)
    prof_load_top %r11
    cmp %rsp, PROF_ACTIVATION_STATE(%r11)
    mov -8(%rsp), %r11
    jle 1f
    ret
1:
.endm

/* `slot` is the offset of the call's slot from the frame pointer. */
.macro trampoline name, handler, slot, more=, first=
    begin \name, 16
    endbr64
    \first
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $SAVED_SIZE, %rsp
    and $-16, %rsp
    each_register save
    \more
    lea \slot(%rbp), %rdi
    mov %rsp, %rsi
    call \handler
    each_register restore
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    ret
    end \name
.endm

    trampoline prof_probe_entry, prof_call_begin, 8, save_the_rest
    trampoline prof_probe_return, prof_call_end, 0, first=skip_unless_followed
    trampoline prof_probe_leave, prof_call_end, 8
    trampoline prof_probe_tail, prof_call_jump, 8, save_the_rest
    trampoline prof_probe_resume, prof_call_resume, 8
