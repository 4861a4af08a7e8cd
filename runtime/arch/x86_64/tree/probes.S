/* The tree's fast paths. They count a call in a node that tree/count.c has opened to them, and leave
 * all else to that. The stack pointer is the call's slot, and the red zone is free.
 *
 * Their time goes to chains of dependent loads, and hardly to further instructions. */
#include "arch/function.inc"
#include "arch/tree/layout.h"

#define NODE(field, node) PROF_NODE_##field(node)
#define SHADOW(field, shadow) PROF_SHADOW_##field(shadow)
#define MEMO(field, memo) PROF_MEMO_##field(memo)
#define WORD(field, word) PROF_WORD_##field(word)

/* Words of the red zone. The general registers lie in the order of their encodings. */
#define SAVED_REGISTERS -64
#define SAVED_RAX -64(%rsp)
#define SAVED_RCX -56(%rsp)
#define SAVED_RDX -48(%rsp)
#define SAVED_RSI -16(%rsp)
#define SAVED_RDI -8(%rsp)
#define SAVED_R10 -80(%rsp)
#define SAVED_R11 -72(%rsp)

/* Within macros that have `is_call`. */
#define OWN_SITE 8*\is_call(%rsp)

/* Entries work in %r10 and %r11, which some must keep. */
.macro restore_and keeps, way_out:vararg
    .if \keeps
    mov SAVED_R10, %r10
    mov SAVED_R11, %r11
    .endif
    \way_out
.endm

.macro load_local variable, result
#ifdef PROF_RUNTIME_STATIC
    mov %fs:\variable@tpoff, \result
#else
    mov \variable@gottpoff(%rip), \result
    mov %fs:(\result), \result
#endif
.endm

.macro store_latest_node value, scratch
#ifdef PROF_RUNTIME_STATIC
    mov \value, %fs:prof_latest_node@tpoff
#else
    mov prof_latest_node@gottpoff(%rip), \scratch
    mov \value, %fs:(\scratch)
#endif
.endm

/* Loads the table's entry for the prof_tree_hash of a 32-bit key. */
.macro look_up table, bits, key, result, low_half
    imul $PROF_HASH_FACTOR, \key, \low_half
    shr $32 - \bits, \low_half
    shl $3, \low_half
    add \table(%rip), \result
    mov (\result), \result
.endm

/* As prof_shadow_find. */
.macro find_shadow result, low_half, miss
    look_up prof_shadow_buckets, PROF_SHADOW_BUCKET_BITS, %esp, \result, \low_half
.Lshadow\@:
    test \result, \result
    jz \miss
    cmp %rsp, SHADOW(SLOT, \result)
    je .Lfound_shadow\@
    mov SHADOW(NEXT, \result), \result
    jmp .Lshadow\@
.Lfound_shadow\@:
.endm

/* From a parent in %rax and a site to the first node of their prof_node_bucket, in %r11. */
.macro find_bucket site
    lea (%rsp, %rax), %r11
    add \site, %r11
    add (%rsp), %r11
    look_up prof_node_buckets, PROF_NODE_BUCKET_BITS, %r11d, %r11, %r11d
.endm

/* Goes on if a word is the same as a field of what %r11 points to. */
.macro require word, field, scratch, miss
    mov \word, \scratch
    cmp \scratch, \field(%r11)
    jne \miss
.endm

/* Goes on if the node in %r11 has no condition, or the frame pointer as that. */
.macro check_frame miss
    cmpq $0, NODE(CONDITION, %r11)
    je .Lright_frame\@
    cmp %rbp, NODE(CONDITION, %r11)
    jne \miss
.Lright_frame\@:
.endm

/* Goes on, with the shadow in %r10, if the node in %r11 has the caller's as its parent and this
 * slot as its own, from which no tail call has come. */
.macro check_stack miss
    mov NODE(CALLER_SHADOW, %r11), %r10
    require SHADOW(NODE, %r10), PROF_NODE_PARENT, %r10, \miss
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(STATE, %r10)
    jne \miss
.endm

/* Goes on if the node in %r11 is for this entry and the jump in the shadow in %r10, which shows that
 * the one leads to the other. */
.macro check_jump miss
    require SHADOW(STATE, %r10), PROF_NODE_SITE, %rax, \miss
    require SHADOW(NODE, %r10), PROF_NODE_PARENT, %rax, \miss
    require SHADOW(TARGET, %r10), PROF_NODE_CONDITION, %rax, \miss
    require (%rsp), PROF_NODE_OPEN_ENTRY, %rax, \miss
    cmp %r10, NODE(SHADOW, %r11)
    jne \miss
.endm

/* Counts in the node in %r11, whose shadow is in %r10. */
.macro count_and_return keeps, is_call, may_share=1
    incq NODE(CALLS, %r11)
    .if \is_call && \may_share
    mov NODE(STAND_IN, %r11), %r11
    .endif
    .if \is_call
    mov %r11, SHADOW(NODE, %r10)
    store_latest_node %r11, %r10
    .endif
    restore_and \keeps, ret
.endm

/* As prof_successor_for: the entry is at (latest, index, 8), and the index is a numbered register.
 * Many probes within a function may follow one call, so they use more bits. */
.macro find_successor is_call, latest, index
    .if \is_call
    movzbl OWN_SITE, \index\()d
    .else
    mov OWN_SITE, \index\()d
    and $PROF_SUCCESSOR_COUNT - 1, \index\()d
    .endif
    load_local prof_latest_node, \latest
    add NODE(SUCCESSORS, \latest), \index\()w
.endm

/* A probe within a function is no call with a frame, so it leaves the shadow alone, and its own
 * return address is its site. Nor does it become the latest node, so the next need not wait for it.
 */
.macro entry name, keeps, is_call
    begin \name, 64
    endbr64
    .if \keeps
    mov %r10, SAVED_R10
    mov %r11, SAVED_R11
    .endif

.Lguess\@:
    .if \is_call
    /* Most calls take no more than this first stretch. */
    load_local prof_latest_node, %r11
    mov NODE(USUAL, %r11), %r11
    require OWN_SITE, PROF_NODE_DIRECT_SITE, %r10, .Lunusual\@
    check_stack .Lunusual\@
    count_and_return \keeps, 1, 0
    .endif

.Lunusual\@:
    find_successor \is_call, %r10, %r11
    mov (%r10, %r11, 8), %r11
    require OWN_SITE, PROF_NODE_DIRECT_SITE, %r10, .Lnot_direct\@
    check_stack .Lwrong\@
    .if \is_call
    load_local prof_latest_node, %r10
    mov NODE(USUAL, %r10), %r10
    mov NODE(CALLS, %r10), %r10
    cmp %r10, NODE(CALLS, %r11)
    ja .Lmake_usual\@
.Lcompared\@:
    mov NODE(SHADOW, %r11), %r10
    .endif
    count_and_return \keeps, \is_call, 0

    .if \is_call
.Lmake_usual\@:
    load_local prof_latest_node, %r10
    mov %r11, NODE(USUAL, %r10)
    jmp .Lcompared\@
    .endif

.Lnot_direct\@:
    cmp %r10, NODE(SITE, %r11)
    jne .Lwrong\@
    require (%rsp), PROF_NODE_OPEN_ENTRY, %r10, .Lwrong\@
    check_frame .Lwrong\@
    check_stack .Lwrong\@
    count_and_return \keeps, \is_call

.Lwrong\@:
    mov %rax, SAVED_RAX
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(SLOT, %r10)
    je .Lhave_shadow\@
    find_shadow %r10, %r10d, .Lgive_up\@
.Lhave_shadow\@:
    cmp %rsp, SHADOW(STATE, %r10)
    .if \is_call
    jne .Ljumped\@
    .else
    jne .Lgive_up\@
    .endif

    .if \is_call
    /* As prof_memo_recall, for a caller without probes. */
    mov SHADOW(MEMO, %r10), %r11
    test %r11, %r11
    jz .Lfind_site\@
    require OWN_SITE, PROF_MEMO_SITE, %rax, .Lfind_site\@
    load_local prof_tree_thread, %rax
    cmp %rax, MEMO(OWNER, %r11)
    jne .Lfind_site\@
    cmpq $0, MEMO(FRAME_POINTER, %r11)
    je .Lwords\@
    cmp %rbp, MEMO(FRAME_POINTER, %r11)
    jne .Lfind_site\@
.Lwords\@:
    add $PROF_MEMO_WORDS, %r11
    jmp .Lword\@
.Lcompare\@:
    require (%rax), PROF_WORD_VALUE, %rax, .Lfind_site\@
    add $PROF_WORD_SIZE, %r11
.Lword\@:
    mov WORD(ADDRESS, %r11), %rax
    test %rax, %rax
    jnz .Lcompare\@
    mov WORD(VALUE, %r11), %r11
    test %r11, %r11
    jnz .Lwords\@
    mov SHADOW(MEMO, %r10), %r11
    mov MEMO(CALLEE, %r11), %r11
    require (%rsp), PROF_NODE_OPEN_ENTRY, %rax, .Lfind_site\@
    jmp .Lfound\@
    .endif

    /* As prof_node_of_site, which knows where the caller is. */
.Lfind_site\@:
    mov OWN_SITE, %rax
    lea (%rsp, %rax), %r11
    look_up prof_site_buckets, PROF_SITE_BUCKET_BITS, %r11d, %r11, %r11d
    jmp .Lsite\@
.Lnext_site\@:
    mov NODE(NEXT_SITE, %r11), %r11
.Lsite\@:
    test %r11, %r11
    jz .Lgive_up\@
    cmp %rax, NODE(SITE, %r11)
    jne .Lnext_site\@
    cmp %r10, NODE(SHADOW, %r11)
    jne .Lnext_site\@
    cmpq $0, NODE(OPEN_ENTRY, %r11)
    je .Lnext_site\@
    check_frame .Lnext_site\@

    mov NODE(CALLER_SHADOW, %r11), %rax
    mov SHADOW(NODE, %rax), %rax
    find_bucket OWN_SITE
    jmp .Lcandidate\@
.Lnext\@:
    mov NODE(NEXT, %r11), %r11
.Lcandidate\@:
    test %r11, %r11
    jz .Lgive_up\@
    cmp %rax, NODE(PARENT, %r11)
    jne .Lnext\@
    require OWN_SITE, PROF_NODE_SITE, %r10, .Lnext\@
    require (%rsp), PROF_NODE_OPEN_ENTRY, %r10, .Lnext\@
    mov NODE(SHADOW, %r11), %r10
    cmp %rsp, SHADOW(SLOT, %r10)
    jne .Lnext\@

.Lfound\@:
    find_successor \is_call, %rax, %r10
    mov %r11, (%rax, %r10, 8)
    mov NODE(SHADOW, %r11), %r10
.Lcount\@:
    mov %rsp, SHADOW(STATE, %r10)
    mov SAVED_RAX, %rax
    count_and_return \keeps, \is_call

.Lgive_up\@:
    mov SAVED_RAX, %rax
    restore_and \keeps, jmp prof_probe_entry

    .if \is_call
.Ljumped\@:
    check_jump .Lother_jump\@
    jmp .Lcount\@
.Lother_jump\@:
    imul $PROF_HASH_FACTOR, SHADOW(TARGET, %r10), %eax
    shr $32 - PROF_DEAD_END_BITS, %eax
    lea prof_dead_ends(%rip), %r11
    mov (%r11, %rax, 8), %rax
    cmp %rax, SHADOW(TARGET, %r10)
    jne .Lsearch_jump\@
    mov %rsp, SHADOW(STATE, %r10)
    mov SAVED_RAX, %rax
    jmp .Lguess\@

.Lsearch_jump\@:
    mov SHADOW(NODE, %r10), %rax
    find_bucket SHADOW(STATE, %r10)
    jmp .Ljump_candidate\@
.Lnext_jump\@:
    mov NODE(NEXT, %r11), %r11
.Ljump_candidate\@:
    test %r11, %r11
    jz .Lgive_up\@
    check_jump .Lnext_jump\@
    jmp .Lfound\@
    .endif
    end \name
.endm

    entry prof_tree_lean_entry, 0, 1
    entry prof_tree_entry, 1, 1
    entry prof_tree_source, 1, 0

/* A jump may use any register, so tail probes work in %rax and %rcx, and keep them. This leaves
 * the shadow in %rcx. */
.macro begin_tail name
    begin \name, 64
    endbr64
    mov %rax, SAVED_RAX
    mov %rcx, SAVED_RCX
    find_shadow %rcx, %ecx, .Lslow_tail
    cmpb $0, prof_stack_is_in_use(%rip)
    jne .Lslow_tail
    mov 8(%rsp), %rax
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
