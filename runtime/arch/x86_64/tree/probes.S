/* The tree's fast paths. They count a call in a node that tree/count.c has opened to them, and leave
 * all else to that. The stack pointer is the call's slot, and the red zone is free. */
#include "arch/function.inc"
#include "arch/tree/layout.h"

#define NODE(field, node) PROF_NODE_##field(node)
#define SHADOW(field, shadow) PROF_SHADOW_##field(shadow)

/* Words of the red zone. The general registers lie in the order of their encodings. */
#define SAVED_REGISTERS -64
#define SAVED_RAX -64(%rsp)
#define SAVED_RCX -56(%rsp)
#define SAVED_RDX -48(%rsp)
#define SAVED_RSI -16(%rsp)
#define SAVED_RDI -8(%rsp)
#define SAVED_R10 -80(%rsp)
#define SAVED_R11 -72(%rsp)

/* Entries work in %r10 and %r11, which some must keep. */
.macro restore_and keeps, way_out:vararg
    .if \keeps
    mov SAVED_R10, %r10
    mov SAVED_R11, %r11
    .endif
    \way_out
.endm

/* Makes `result` the address of prof_guess. */
.macro find_guess site, result, low_half
    lea (%rsp, \site, 8), \low_half
    and $8 * (PROF_GUESS_COUNT - 1), \low_half
#ifdef PROF_RUNTIME_STATIC
    add %fs:prof_tree_thread@tpoff, \result
#else
    mov \site, -24(%rsp)
    mov prof_tree_thread@gottpoff(%rip), \site
    add %fs:(\site), \result
    mov -24(%rsp), \site
#endif
.endm

/* From a parent in %rax and a site in %r10 to the first node of their prof_node_bucket, in %r11. */
.macro find_bucket
    lea (%rsp, %rax), %r11
    shr $4, %r11
    add %r10, %r11
    add (%rsp), %r11
    and $PROF_NODE_BUCKET_COUNT - 1, %r11d
    mov prof_node_buckets(%rip), %r10
    mov (%r10, %r11, 8), %r11
.endm

/* Goes on, with the shadow in %r10, if the node in %r11 has the caller's as its parent and this
 * slot as its own, from which no tail call has come. */
.macro check_stack miss
    mov NODE(CALLER_SHADOW, %r11), %r10
    mov SHADOW(NODE, %r10), %r10
    cmp %r10, NODE(PARENT, %r11)
    jne \miss
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(STATE, %r10)
    jne \miss
.endm

/* A probe within a function is no call with a frame, so it leaves the shadow alone, and its own
 * return address is its site. */
.macro entry name, keeps, is_call
    begin \name, 64
    endbr64
    .if \keeps
    mov %r10, SAVED_R10
    mov %r11, SAVED_R11
    .endif

    /* Most calls take no more than this first stretch. */
.Lguess\@:
    mov 8 * \is_call(%rsp), %r10
    find_guess %r10, %r11, %r11d
    mov (%r11), %r11
    cmp %r10, NODE(DIRECT_SITE, %r11)
    jne .Lnot_direct\@
    check_stack .Lsearch\@
    incq NODE(CALLS, %r11)
    .if \is_call
    mov %r11, SHADOW(NODE, %r10)
    .endif
    restore_and \keeps, ret

.Lnot_direct\@:
    cmp %r10, NODE(SITE, %r11)
    jne .Lslow\@
    mov (%rsp), %r10
    cmp %r10, NODE(PLAIN_ENTRY, %r11)
    jne .Lnot_plain\@
.Lright_callee\@:
    check_stack .Lsearch\@
    incq NODE(CALLS, %r11)
    .if \is_call
    mov NODE(STAND_IN, %r11), %r11
    mov %r11, SHADOW(NODE, %r10)
    .endif
    restore_and \keeps, ret

.Lnot_plain\@:
    cmp %r10, NODE(OPEN_ENTRY, %r11)
    jne .Lsearch\@
    cmp %rbp, NODE(CONDITION, %r11)
    je .Lright_callee\@

    /* The guess is wrong, but it has the right site, and so knows where the caller is. */
.Lsearch\@:
    mov %rax, SAVED_RAX
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(STATE, %r10)
    .if \is_call
    jne .Ljumped\@
    .else
    jne .Lgive_up\@
    .endif
    mov NODE(CONDITION, %r11), %r10
    test %r10, %r10
    jnz .Lframed\@
.Lfind_parent\@:
    mov NODE(CALLER_SHADOW, %r11), %rax
    mov SHADOW(NODE, %rax), %rax
    mov 8 * \is_call(%rsp), %r10
    find_bucket
.Lcandidate\@:
    test %r11, %r11
    jz .Lgive_up\@
    cmp %rax, NODE(PARENT, %r11)
    jne .Lnext\@
    mov (%rsp), %r10
    cmp %r10, NODE(OPEN_ENTRY, %r11)
    jne .Lnext\@
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(STATE, %r10)
    jne .Lnext\@
    mov 8 * \is_call(%rsp), %rax
    cmp %rax, NODE(SITE, %r11)
    jne .Lother_site\@
    incq NODE(CALLS, %r11)
    .if \is_call
    mov NODE(STAND_IN, %r11), %rax
    mov %rax, SHADOW(NODE, %r10)
    mov 8(%rsp), %rax
    .endif
    find_guess %rax, %r10, %r10d
    mov %r11, (%r10)
    mov SAVED_RAX, %rax
    restore_and \keeps, ret
.Lother_site\@:
    mov NODE(PARENT, %r11), %rax
.Lnext\@:
    mov NODE(NEXT, %r11), %r11
    jmp .Lcandidate\@

.Lframed\@:
    cmp %r10, %rbp
    je .Lfind_parent\@
.Lgive_up\@:
    mov SAVED_RAX, %rax
.Lslow\@:
    restore_and \keeps, jmp prof_probe_entry

    .if \is_call
    /* A node for the shadow's jump and this entry shows that the one leads to the other. */
.Ljumped\@:
    cmp %rsp, SHADOW(SLOT, %r10)
    jne .Lgive_up\@
    mov SHADOW(NODE, %r10), %rax
    test %rax, %rax
    jz .Lgive_up\@
    mov SHADOW(TARGET, %r10), %r11
    cmp %r11, NODE(DEAD_END, %rax)
    je .Lcalled_later\@
    mov %rcx, SAVED_RCX
    mov %r10, %rcx
    mov SHADOW(STATE, %rcx), %r10
    find_bucket
.Ljump_candidate\@:
    test %r11, %r11
    jz .Lnew_jump\@
    cmp %rax, NODE(PARENT, %r11)
    jne .Lnext_jump\@
    mov (%rsp), %r10
    cmp %r10, NODE(OPEN_ENTRY, %r11)
    jne .Lnext_jump\@
    mov SHADOW(STATE, %rcx), %r10
    cmp %r10, NODE(SITE, %r11)
    jne .Lnext_jump\@
    mov SHADOW(TARGET, %rcx), %r10
    cmp %r10, NODE(CONDITION, %r11)
    jne .Lnext_jump\@
    incq NODE(CALLS, %r11)
    mov NODE(STAND_IN, %r11), %r11
    mov %r11, SHADOW(NODE, %rcx)
    mov %rsp, SHADOW(STATE, %rcx)
    mov SAVED_RCX, %rcx
    mov SAVED_RAX, %rax
    restore_and \keeps, ret
.Lnext_jump\@:
    mov NODE(NEXT, %r11), %r11
    jmp .Ljump_candidate\@
.Lnew_jump\@:
    mov SAVED_RCX, %rcx
    jmp .Lgive_up\@

.Lcalled_later\@:
    mov %rsp, SHADOW(STATE, %r10)
    mov SAVED_RAX, %rax
    jmp .Lguess\@
    .endif
    end \name
.endm

    entry prof_tree_lean_entry, 0, 1
    entry prof_tree_entry, 1, 1
    entry prof_tree_source, 1, 0

/* A jump may use any register, so tail probes work in %rax and %rcx, and keep them. This finds the
 * shadow, in %rcx, through the guess of the call that is ending. */
.macro begin_tail name
    begin \name, 64
    endbr64
    mov %rax, SAVED_RAX
    mov %rcx, SAVED_RCX
    mov 8(%rsp), %rax
    find_guess %rax, %rcx, %ecx
    mov (%rcx), %rcx
    mov NODE(SHADOW, %rcx), %rcx
    cmp %rsp, SHADOW(SLOT, %rcx)
    jne .Lslow_tail
    cmpb $0, prof_stack_is_in_use(%rip)
    jne .Lslow_tail
    mov %rax, SHADOW(ORIGIN, %rcx)
    mov (%rsp), %rax
    mov %rax, SHADOW(STATE, %rcx)
.endm

.macro end_tail_and way_out:vararg
    mov SAVED_RAX, %rax
    mov SAVED_RCX, %rcx
    \way_out
.endm

    begin_tail prof_tree_direct_tail
    mov %rax, SHADOW(TARGET, %rcx)
    end_tail_and ret
.Lslow_tail:
    end_tail_and jmp prof_probe_tail
    end prof_tree_direct_tail

    /* The jump's second byte has its mode in bits 6 and 7, and its register in bits 0 to 2. */
    begin_tail prof_tree_simple_tail
    mov %rdx, SAVED_RDX
    mov %rsi, SAVED_RSI
    mov %rdi, SAVED_RDI
    movzbl 1(%rax), %edx
    and $7, %edx
    mov SAVED_REGISTERS(%rsp, %rdx, 8), %rdx
    testb $0x80, 1(%rax)
    jnz .Lhave_target
    testb $0x40, 1(%rax)
    jz .Lhave_address
    movsbq 2(%rax), %rax
    add %rax, %rdx
.Lhave_address:
    mov (%rdx), %rdx
.Lhave_target:
    mov %rdx, SHADOW(TARGET, %rcx)
    mov SAVED_RDX, %rdx
    end_tail_and ret
    end prof_tree_simple_tail
