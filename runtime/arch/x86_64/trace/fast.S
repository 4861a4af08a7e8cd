/* A plain traced call, from probe to buffer, without C. */
#include "arch/function.inc"
#include "base/local.h"
#include "arch/probe/activation.inc"
#include "trace/buffers/layout.h"

#ifdef PROF_RUNTIME_STATIC
#define LOCAL(field) %fs:prof_local@tpoff + PROF_LOCAL_TRACE + PROF_TRACE_LOCAL_##field
.macro find_local
.endm
.macro restore_local
.endm
#else
#define LOCAL(field) %fs:PROF_LOCAL_TRACE + PROF_TRACE_LOCAL_##field(%rdi)
.macro find_local
    mov %rdi, -24(%rsp)
    mov prof_local@gottpoff(%rip), %rdi
.endm
.macro restore_local
    mov -24(%rsp), %rdi
.endm
#endif

.macro save
    mov %rax, -8(%rsp)
    mov %rdx, -16(%rsp)
.endm

.macro restore
    mov -8(%rsp), %rax
    mov -16(%rsp), %rdx
.endm

/* Writes the event whose head is in %r10d, or has C do it; then restores and returns. */
.macro log_and_return
    find_local
    cmpq $0, LOCAL(HOLDER)
    jne .Lheld\@
    mov %rsp, LOCAL(HOLDER)
    mov LOCAL(BLOCK), %r11
    test %r11, %r11
    jz .Lmissed\@
    rdtsc
    add prof_trace_state + PROF_TRACE_STATE_GENERATION(%rip), %edx
    cmp LOCAL(STAMP), %edx
    jne .Lmissed\@
    mov PROF_TRACE_BLOCK_CURSOR(%r11), %rdx
    cmp PROF_TRACE_BLOCK_LIMIT(%r11), %rdx
    jae .Lmissed\@
    mov %eax, (%rdx)
    mov %r10d, 4(%rdx)
    add $8, %rdx
    mov %rdx, PROF_TRACE_BLOCK_CURSOR(%r11)
    movq $0, LOCAL(HOLDER)
    restore_local
    restore
    ret
.Lmissed\@:
    movq $0, LOCAL(HOLDER)
.Lheld\@:
    restore_local
    restore
    jmp log_in_c
.endm

begin prof_trace_fast_entry, 64
    endbr64
    save
    prof_find_body %rdx, %rax, .Lhand_on_entry
    mov PROF_BODY_TAG(%rdx), %r10d
    test $PROF_TAG_PLAIN, %r10b
    jz .Lhand_on_entry
    prof_push_activation %r11, %rdx, %r10d, %rax, .Lhand_on_entry
    log_and_return
.Lhand_on_entry:
    restore
    jmp prof_probe_entry
end prof_trace_fast_entry

begin prof_trace_fast_return, 64
    endbr64
    prof_find_observed_activation %r11, %r10, prof_probe_return
    mov PROF_ACTIVATION_TAG(%r11), %r10d
    test $PROF_TAG_PLAIN, %r10b
    jz prof_probe_return
    save
    prof_pop_activation %r11, %rax
    inc %r10d
    log_and_return
end prof_trace_fast_return

/* Calls prof_trace_plain_event with %r10d, and keeps the general registers but for %r11. */
    .type log_in_c, @function
log_in_c:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    and $-16, %rsp
    .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10
    push %\register
    .endr
    mov %r10d, %edi
    call prof_trace_plain_event
    .irp register, r10, r9, r8, rdi, rsi, rdx, rcx, rax
    pop %\register
    .endr
    leave
    .cfi_def_cfa %rsp, 8
    ret
end log_in_c
