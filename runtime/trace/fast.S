/* A plain traced call, from probe to buffer, without C. */
#include "core/local.h"
#include "probe/frame.inc"
#include "trace/layout.h"

#ifdef PROF_RUNTIME_STATIC
#define LOCAL(field) %fs:prof_local@tpoff + PROF_LOCAL_TRACE + PROF_TRACE_LOCAL_##field
.macro find_local
.endm
.macro restore_local
.endm
#else
#define LOCAL(field) %fs:PROF_LOCAL_TRACE + PROF_TRACE_LOCAL_##field(%rdi)
.macro find_local
    mov %rdi, -40(%rsp)
    mov prof_local@gottpoff(%rip), %rdi
.endm
.macro restore_local
    mov -40(%rsp), %rdi
.endm
#endif

.macro save
    mov %rax, -8(%rsp)
    mov %rcx, -16(%rsp)
    mov %rdx, -24(%rsp)
.endm

.macro restore
    mov -8(%rsp), %rax
    mov -16(%rsp), %rcx
    mov -24(%rsp), %rdx
.endm

/* Writes the event whose head is in %esi, or has C do it. Loses %rsi; the others are restored. */
.macro log finish
    find_local
    cmpq $0, LOCAL(HOLDER)
    jne .Lheld\@
    mov %rsp, LOCAL(HOLDER)
    rdtsc
    add prof_trace_state + PROF_TRACE_STATE_GENERATION(%rip), %edx
    cmp LOCAL(STAMP), %edx
    jne .Lmissed\@
    mov LOCAL(BLOCK), %rcx
    test %rcx, %rcx
    jz .Lmissed\@
    mov PROF_TRACE_BLOCK_CURSOR(%rcx), %rdx
    cmp PROF_TRACE_BLOCK_LIMIT(%rcx), %rdx
    jae .Lmissed\@
    mov %eax, (%rdx)
    mov %esi, 4(%rdx)
    add $8, %rdx
    mov %rdx, PROF_TRACE_BLOCK_CURSOR(%rcx)
    movq $0, LOCAL(HOLDER)
    restore_local
    restore
    .cfi_remember_state
    \finish
    .cfi_restore_state
.Lmissed\@:
    movq $0, LOCAL(HOLDER)
.Lheld\@:
    restore_local
    restore
    lea -32(%rsp), %rsp
    .cfi_adjust_cfa_offset 32
    call log_in_c
    lea 32(%rsp), %rsp
    .cfi_adjust_cfa_offset -32
    .cfi_remember_state
    \finish
    .cfi_restore_state
.endm

.macro finish_entry
    mov -32(%rsp), %rsi
    ret
.endm

.macro finish_return
    pop %rsi
    .cfi_adjust_cfa_offset -8
    ret
.endm

.macro begin name
    .p2align 6
    .globl \name
    .hidden \name
    .type \name, @function
\name:
    .cfi_startproc
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

    .text

begin prof_trace_fast_entry
    save
    mov %rsi, -32(%rsp)
    prof_find_body %rdx, %rax, .Lhand_on_entry
    mov PROF_BODY_TAG(%rdx), %esi
    test $PROF_TAG_PLAIN, %sil
    jz .Lhand_on_entry
    prof_push_frame %rcx, %rdx, %esi, %rax, .Lhand_on_entry
    log finish_entry
.Lhand_on_entry:
    restore
    mov -32(%rsp), %rsi
    jmp prof_probe_entry
end prof_trace_fast_entry

begin prof_trace_fast_return
    push %rsi
    .cfi_adjust_cfa_offset 8
    save
    prof_find_observed_frame %rcx, %rax, .Lhand_on_return
    mov PROF_FRAME_TAG(%rcx), %esi
    test $PROF_TAG_PLAIN, %sil
    jz .Lhand_on_return
    prof_pop_frame %rcx, %rax
    inc %esi
    log finish_return
.Lhand_on_return:
    restore
    pop %rsi
    .cfi_adjust_cfa_offset -8
    jmp prof_probe_return
end prof_trace_fast_return

/* Calls prof_trace_plain_event with %esi, and keeps the other general registers. */
    .type log_in_c, @function
log_in_c:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    and $-16, %rsp
    .irp register, rax, rcx, rdx, rdi, r8, r9, r10, r11
    push %\register
    .endr
    mov %esi, %edi
    call prof_trace_plain_event
    .irp register, r11, r10, r9, r8, rdi, rdx, rcx, rax
    pop %\register
    .endr
    leave
    .cfi_def_cfa %rsp, 8
    ret
end log_in_c

    .section .note.GNU-stack, "", @progbits
