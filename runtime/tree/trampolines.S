/* The tree's fast paths: a call that has been made from this node before, its return, and tail
 * calls. They do what probe/calls.c would, to which they leave all else. See probe/frame.h for the
 * order of the stores, and probe/frame.inc for the conventions. */
#include "arch/function.inc"
#include "probe/frame.inc"

#define JUMPED_BIT 63
#define CALL_SIZE 5
#define ENDBR_SIZE 4

/* Words of the red zone. The general registers lie in the order of their encodings. */
#define SAVED_REGISTERS -64
#define SAVED_RAX -64(%rsp)
#define SAVED_RCX -56(%rsp)
#define SAVED_RDX -48(%rsp)
#define SAVED_RSI -16(%rsp)
#define SAVED_RDI -8(%rsp)
#define SAVED_NODE -40(%rsp)
#define SAVED_LINK -32(%rsp)

.macro save
    mov %rax, SAVED_RAX
    mov %rcx, SAVED_RCX
.endm

.macro restore
    mov SAVED_RAX, %rax
    mov SAVED_RCX, %rcx
.endm

/* From the parent in `node` to its child for the function being entered, through the table. */
.macro find_child node, scratch, scratch32, miss
    mov (%rsp), \scratch32
    and PROF_FRAME_MASK(\node), \scratch32
    add PROF_FRAME_CHILDREN(\node), \scratch
    mov (\scratch), \node
    mov (%rsp), \scratch
.Lcompare\@:
    cmp \scratch, PROF_FRAME_KEY(\node)
    je .Lchild\@
    mov PROF_FRAME_SIBLING(\node), \node
    test \node, \node
    jnz .Lcompare\@
    jmp \miss
.Lchild\@:
.endm

.macro enter_node node, scratch
    incq PROF_FRAME_CALLS(\node)
    prof_store_top \node, \scratch
    mov %rsp, PROF_FRAME_GUARD(\node)
.endm

/* Leaves in %r11 the address of this call's guess: see prof_stack.guesses. */
.macro find_guess
    mov 8(%rsp), %r11d
    lea (%rsp, %r11, 8), %r11d
    and $8 * (PROF_GUESS_COUNT - 1), %r11d
#ifdef PROF_RUNTIME_STATIC
    add %fs:prof_guesses@tpoff, %r11
#else
    mov prof_guesses@gottpoff(%rip), %r10
    add %fs:(%r10), %r11
#endif
.endm

/* Leaves in %rax the place of the frame in %rcx, with its JUMPED_BIT. Goes to `first` if no tail
 * call led to it, and to `slow` if it is special in any other way. */
.macro classify first, slow
    mov PROF_FRAME_GUARD(%rcx), %rax
    test $PROF_GUARD_FLAGS, %al
    jz \first
    add $PROF_GUARD_LINKED, %rax
    test $PROF_GUARD_FLAGS, %al
    jnz \slow
    cmpb $PROF_TAIL_CALL_LIMIT, PROF_FRAME_LINK(%rcx)
    ja \slow
.endm

/* The frame in %rcx has jumped away, and %rax is as `classify` left it. Falls through if the call
 * being entered may be a later one from the same instruction. */
.macro compare_jump arrived
    btc $JUMPED_BIT, %rax
    cmp %rax, %rsp
    jne .Lslow_entry
    mov 8(%rsp), %rax
    cmp %rax, PROF_FRAME_ORIGIN(%rcx)
    jne .Lit_is_over
    mov (%rsp), %rax
    sub PROF_FRAME_TARGET(%rcx), %rax
    cmp $CALL_SIZE, %rax
    je \arrived
    cmp $CALL_SIZE + ENDBR_SIZE, %rax
    je \arrived
.endm

    /* Nearly all calls take no more than this and the next. */
    begin prof_tree_lean_entry, 64
    find_guess
    mov (%r11), %r11
    mov (%rsp), %r10
    cmp %r10, PROF_FRAME_KEY(%r11)
    jne .Lwrong_guess
    prof_load_top %r10
    cmp %r10, PROF_FRAME_PARENT(%r11)
    jne .Lwrong_guess
    cmp %rsp, PROF_FRAME_GUARD(%r10)
    jle prof_tree_entry
    enter_node %r11, %r10
    ret
.Lwrong_guess:
    prof_load_top %r11
    cmp %rsp, PROF_FRAME_GUARD(%r11)
    jle prof_tree_entry
    find_child %r11, %r10, %r10d, prof_probe_entry
    enter_node %r11, %r10
    mov %r11, SAVED_NODE
    find_guess
    mov SAVED_NODE, %r10
    mov %r10, (%r11)
    ret
    end prof_tree_lean_entry

    begin prof_tree_lean_return, 64
    prof_load_top %r11
    lea -8(%rsp), %r10
    cmp %r10, PROF_FRAME_GUARD(%r11)
    jne 1f
    prof_pop_frame %r11, %r10
    ret
    /* If the top is further up, this call has no frame: it is of a split-off part of a function. */
1:  jl prof_tree_return
    ret
    end prof_tree_lean_return

    begin prof_tree_entry, 64
    save
    prof_load_top %rcx
.Lfrom_top:
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jle .Lnot_below
    find_child %rcx, %rax, %eax, .Lslow_entry
    enter_node %rcx, %rax
    restore
    ret

.Lnot_below:
    classify .Lafter_first, .Lslow_entry
    compare_jump .Llater_tail_call
.Lslow_entry:
    restore
    jmp prof_probe_entry

.Lafter_first:
    compare_jump .Lfirst_tail_call
    mov (%rsp), %rax
    cmp %rax, PROF_FRAME_KEY(%rcx)
    jne .Lslow_entry
.Lit_is_over:
    prof_pop_frame %rcx, %rax
    jmp .Lfrom_top

.Llater_tail_call:
    movzbl PROF_FRAME_LINK(%rcx), %eax
    inc %eax
    mov %al, SAVED_LINK
    cmp $PROF_TAIL_CALL_LIMIT, %al
    jbe .Ltail_call
    /* The parent takes over the jump, in case the slow path has to finish this. */
    movb $PROF_TAIL_CALL_LIMIT, SAVED_LINK
    mov %rdx, SAVED_RDX
    mov PROF_FRAME_TARGET(%rcx), %rdx
    prof_pop_frame %rcx, %rax
    mov %rdx, PROF_FRAME_TARGET(%rcx)
    mov SAVED_RDX, %rdx
    jmp .Ltail_call

.Lfirst_tail_call:
    movb $1, SAVED_LINK
.Ltail_call:
    find_child %rcx, %rax, %eax, .Lslow_entry
    incq PROF_FRAME_CALLS(%rcx)
    prof_store_top %rcx, %rax
    movzbl SAVED_LINK, %eax
    mov %al, PROF_FRAME_LINK(%rcx)
    lea -PROF_GUARD_LINKED(%rsp), %rax
    mov %rax, PROF_FRAME_GUARD(%rcx)
    restore
    ret
    end prof_tree_entry

.macro pop_and way_out:vararg
    .cfi_remember_state
    pop %rcx
    .cfi_adjust_cfa_offset -8
    \way_out
    .cfi_restore_state
.endm

    begin prof_tree_return, 64
    push %rcx
    .cfi_adjust_cfa_offset 8
    prof_load_top %rcx
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jne .Lnot_on_top
#ifdef PROF_RUNTIME_STATIC
    prof_pop_frame %rcx, none
    pop_and ret
#else
    mov %rax, SAVED_RAX
    prof_pop_frame %rcx, %rax
    mov SAVED_RAX, %rax
    pop_and ret
#endif

    /* The tail calls that led here end too, and so do callees that jumped to code without probes. */
.Lnot_on_top:
    mov %rax, SAVED_RAX
.Lnext_frame:
    classify .Lfirst_of_chain, .Lslow_return
    cmp %rax, %rsp
    je .Ldrop_frame
    btr $JUMPED_BIT, %rax
    jnc .Lslow_return
    cmp %rax, %rsp
    jb .Lslow_return
.Ldrop_frame:
    prof_pop_frame %rcx, %rax
    jmp .Lnext_frame
.Lfirst_of_chain:
    btr $JUMPED_BIT, %rax
    jnc 1f
    cmp %rax, %rsp
    ja .Ldrop_frame
1:  cmp %rax, %rsp
    jne .Lslow_return
    prof_pop_frame %rcx, %rax
    mov SAVED_RAX, %rax
    pop_and ret
.Lslow_return:
    mov SAVED_RAX, %rax
    pop_and jmp prof_probe_return
    end prof_tree_return

/* Ends a tail probe, given the jump's target in %rax. Only a call that has no observer in its chain
 * is taken here, which for one that was tail-called is so if nothing is observed at all. */
.macro note_jump
    prof_load_top %rcx
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jne 2f
1:  mov %rax, PROF_FRAME_TARGET(%rcx)
    mov 8(%rsp), %rax
    mov %rax, PROF_FRAME_ORIGIN(%rcx)
    btsq $JUMPED_BIT, PROF_FRAME_GUARD(%rcx)
    restore
    ret
2:  jg 4f
    mov %rax, SAVED_LINK
    cmpb $0, prof_stack_has_selection(%rip)
    jne 3f
    lea -PROF_GUARD_LINKED(%rsp), %rax
    cmp %rax, PROF_FRAME_GUARD(%rcx)
    mov SAVED_LINK, %rax
    je 1b
3:  restore
    jmp prof_probe_tail
4:  restore
    ret
.endm

    begin prof_tree_near_tail, 64
    save
    mov (%rsp), %rcx
    movslq 1(%rcx), %rax
    lea CALL_SIZE(%rcx, %rax), %rax
    note_jump
    end prof_tree_near_tail

    /* The jump's second byte has its mode in bits 6 and 7, and its register in bits 0 to 2. */
    begin prof_tree_simple_tail, 64
    save
    mov %rdx, SAVED_RDX
    mov %rsi, SAVED_RSI
    mov %rdi, SAVED_RDI
    mov (%rsp), %rcx
    movzbl 1(%rcx), %eax
    and $7, %eax
    mov SAVED_REGISTERS(%rsp, %rax, 8), %rax
    testb $0x80, 1(%rcx)
    jnz .Lhave_target
    testb $0x40, 1(%rcx)
    jz .Lhave_address
    movsbq 2(%rcx), %rcx
    add %rcx, %rax
.Lhave_address:
    mov (%rax), %rax
.Lhave_target:
    note_jump
    end prof_tree_simple_tail

    .section .note.GNU-stack, "", @progbits
