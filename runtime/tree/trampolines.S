/* The tree's fast paths: a call that has been made from this node before, its return, and a single
 * tail call. They do what probe/calls.c would, to which they leave all else. See probe/frame.h for
 * the order of the stores, and probe/frame.inc for the conventions. */
#include "probe/frame.inc"

#define JUMPED_BIT 63
#define CALL_SIZE 5
#define ENDBR_SIZE 4

.macro begin name
    .text
    .globl \name
    .hidden \name
    .type \name, @function
    .balign 64
\name:
    .cfi_startproc
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro save
    mov %rax, -8(%rsp)
    mov %rcx, -16(%rsp)
.endm

.macro restore
    mov -8(%rsp), %rax
    mov -16(%rsp), %rcx
.endm

/* From the parent in %rcx to the first child of the chain; leaves the key in %rax. */
.macro find_chain
    mov (%rsp), %eax
    and PROF_FRAME_MASK(%rcx), %eax
    add PROF_FRAME_CHILDREN(%rcx), %rax
    mov (%rax), %rcx
    mov (%rsp), %rax
.endm

.macro try_sibling compare
    mov PROF_FRAME_SIBLING(%rcx), %rcx
    test %rcx, %rcx
    jnz \compare
    jmp .Lslow_entry
.endm

    begin prof_tree_entry
    save
    prof_load_top %rcx
.Lfrom_top:
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jle .Lnot_below
    find_chain
.Lcompare:
    cmp %rax, PROF_FRAME_KEY(%rcx)
    jne .Lsibling
    incq PROF_FRAME_CALLS(%rcx)
    prof_store_top %rcx, %rax
    mov %rsp, PROF_FRAME_GUARD(%rcx)
    restore
    ret
.Lsibling:
    try_sibling .Lcompare

    /* Has the top frame jumped away from this very place? If so, is this where it went? */
.Lnot_below:
    mov %rsp, %rax
    bts $JUMPED_BIT, %rax
    cmp %rax, PROF_FRAME_GUARD(%rcx)
    jne .Lslow_entry
    mov 8(%rsp), %rax
    cmp %rax, PROF_FRAME_ORIGIN(%rcx)
    jne .Lit_is_over
    mov (%rsp), %rax
    sub PROF_FRAME_TARGET(%rcx), %rax
    cmp $CALL_SIZE, %rax
    je .Ltail_called
    cmp $CALL_SIZE + ENDBR_SIZE, %rax
    je .Ltail_called
    mov (%rsp), %rax
    cmp %rax, PROF_FRAME_KEY(%rcx)
    jne .Lslow_entry
.Lit_is_over:
    prof_pop_frame %rcx, %rax
    jmp .Lfrom_top

.Ltail_called:
    find_chain
.Lcompare_tail:
    cmp %rax, PROF_FRAME_KEY(%rcx)
    jne .Ltail_sibling
    incq PROF_FRAME_CALLS(%rcx)
    prof_store_top %rcx, %rax
    movb $0, PROF_FRAME_INLINED(%rcx)
    lea -PROF_GUARD_LINKED(%rsp), %rax
    mov %rax, PROF_FRAME_GUARD(%rcx)
    restore
    ret
.Ltail_sibling:
    try_sibling .Lcompare_tail

.Lslow_entry:
    restore
    jmp prof_probe_entry
    end prof_tree_entry

.macro pop_and way_out:vararg
    .cfi_remember_state
    pop %rcx
    .cfi_adjust_cfa_offset -8
    \way_out
    .cfi_restore_state
.endm

    begin prof_tree_return
    push %rcx
    .cfi_adjust_cfa_offset 8
    prof_load_top %rcx
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jne .Lnot_on_top
#ifdef PROF_RUNTIME_STATIC
    prof_pop_frame %rcx, none
#else
    mov %rax, -8(%rsp)
    prof_pop_frame %rcx, %rax
    mov -8(%rsp), %rax
#endif
    pop_and ret

    /* Two frames end at once if this call was tail-called, or if its last callee jumped to code
     * without probes. A key with its top bit set may have more to it. */
.Lnot_on_top:
    mov %rax, -8(%rsp)
    cmpq $0, PROF_FRAME_KEY(%rcx)
    jle .Lslow_return
    lea -PROF_GUARD_LINKED(%rsp), %rax
    cmp %rax, PROF_FRAME_GUARD(%rcx)
    jne .Lcallee_jumped
    mov PROF_FRAME_PARENT(%rcx), %rax
    mov PROF_FRAME_GUARD(%rax), %rax
    btc $JUMPED_BIT, %rax
    cmp %rax, %rsp
    je .Lpop_two
    jmp .Lslow_return
.Lcallee_jumped:
    mov PROF_FRAME_GUARD(%rcx), %rax
    test %rax, %rax
    jns .Lslow_return
    test $PROF_GUARD_FLAGS, %al
    jnz .Lslow_return
    mov PROF_FRAME_PARENT(%rcx), %rax
    cmp %rsp, PROF_FRAME_GUARD(%rax)
    jne .Lslow_return
.Lpop_two:
    movq $0, PROF_FRAME_GUARD(%rcx)
    mov PROF_FRAME_PARENT(%rcx), %rcx
    prof_pop_frame %rcx, %rax
    mov -8(%rsp), %rax
    pop_and ret
.Lslow_return:
    mov -8(%rsp), %rax
    pop_and jmp prof_probe_return
    end prof_tree_return

    /* It returns to a jump with an operand of four bytes. */
    begin prof_tree_tail
    save
    prof_load_top %rcx
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jne .Lslow_tail
    mov (%rsp), %rax
    movslq 1(%rax), %rax
    add (%rsp), %rax
    add $CALL_SIZE, %rax
    mov %rax, PROF_FRAME_TARGET(%rcx)
    mov 8(%rsp), %rax
    mov %rax, PROF_FRAME_ORIGIN(%rcx)
    mov %rsp, %rax
    bts $JUMPED_BIT, %rax
    mov %rax, PROF_FRAME_GUARD(%rcx)
    restore
    ret
.Lslow_tail:
    restore
    jmp prof_probe_tail
    end prof_tree_tail

    .section .note.GNU-stack, "", @progbits
