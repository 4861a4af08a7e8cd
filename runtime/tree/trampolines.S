/* The tree's fast paths: a call that has been made from this node before, its return, and tail
 * calls. They do what probe/calls.c would, to which they leave all else. See probe/frame.h for the
 * order of the stores, and probe/frame.inc for the conventions. */
#include "arch/function.inc"
#include "probe/frame.inc"

#define JUMPED_BIT 63
#define CALL_SIZE 5
#define SHORT_JUMP_SIZE 2

/* Words of the red zone. The general registers lie in the order of their encodings. */
#define SAVED_REGISTERS -64
#define SAVED_RAX -64(%rsp)
#define SAVED_RCX -56(%rsp)
#define SAVED_RDX -48(%rsp)
#define SAVED_RSI -16(%rsp)
#define SAVED_RDI -8(%rsp)
#define SAVED_R10 -80(%rsp)
#define SAVED_R11 -72(%rsp)
#define SPARE_WORD -40(%rsp)
#define SAVED_LINK -32(%rsp)

/* Entries and returns work in %r10 and %r11, which the careful ones must keep. */
.macro save careful
    .if \careful
    mov %r10, SAVED_R10
    mov %r11, SAVED_R11
    .endif
.endm

.macro restore_and careful, way_out:vararg
    .if \careful
    mov SAVED_R10, %r10
    mov SAVED_R11, %r11
    .endif
    \way_out
.endm

/* Makes (%r10, %r11) the address of this call's guess: see prof_stack.guesses. */
.macro find_guess
    mov 8(%rsp), %r11d
    prof_load_local prof_guesses, %r10
    lea (%rsp, %r11, 8), %r11d
    and $8 * (PROF_GUESS_COUNT - 1), %r11d
.endm

/* From the parent in %r11 to its child for the function being entered, through the table. */
.macro find_child miss
    mov (%rsp), %r10d
    and PROF_FRAME_MASK(%r11), %r10d
    add PROF_FRAME_CHILDREN(%r11), %r10
    mov (%r10), %r11
    mov (%rsp), %r10
.Lcompare\@:
    cmp %r10, PROF_FRAME_KEY(%r11)
    je .Lchild\@
    mov PROF_FRAME_SIBLING(%r11), %r11
    test %r11, %r11
    jnz .Lcompare\@
    jmp \miss
.Lchild\@:
.endm

/* The node in %r11 becomes the top, still without its guard. */
.macro count_and_push
    incq PROF_FRAME_CALLS(%r11)
    prof_store_top %r11, %r10
.endm

/* Pops the frame in %r11, which jumped away and is over. A signal handler may just have popped it
 * and its parent too, which must not then become the top again. Changes %rax, %r10 and %r11. */
.macro pop_ended_frame
    mov PROF_FRAME_GUARD(%r11), %rax
    bts $JUMPED_BIT, %rax
    xor %r10d, %r10d
    cmpxchg %r10, PROF_FRAME_GUARD(%r11)
    jne .Lpopped\@
    mov PROF_FRAME_PARENT(%r11), %r11
    prof_store_top %r11, %r10
.Lpopped\@:
.endm

/* The frame in %r11 has jumped away from this very place. Goes to `over` if the call being entered
 * has another return address, and to `elsewhere` if the jump did not lead straight here. */
.macro compare_jump over, elsewhere
    mov 8(%rsp), %r10
    cmp %r10, PROF_FRAME_ORIGIN(%r11)
    jne \over
    mov (%rsp), %r10
    sub PROF_FRAME_TARGET(%r11), %r10
    sub $CALL_SIZE, %r10
    and $~PROF_LANDING_SIZE, %r10
    jnz \elsewhere
.endm

.macro entry name, careful
    begin \name, 64
    save \careful
    /* Nearly all calls take no more than this first stretch. */
.Lguess\@:
    find_guess
    mov (%r10, %r11), %r11
    mov (%rsp), %r10
    cmp %r10, PROF_FRAME_KEY(%r11)
    jne .Lwrong_guess\@
    prof_load_top %r10
    cmp %r10, PROF_FRAME_PARENT(%r11)
    jne .Lwrong_guess\@
    cmp %rsp, PROF_FRAME_GUARD(%r10)
    jle .Lwrong_guess\@
    count_and_push
    mov %rsp, PROF_FRAME_GUARD(%r11)
    restore_and \careful, ret

.Lwrong_guess\@:
    prof_load_top %r11
    mov PROF_FRAME_GUARD(%r11), %r10
    cmp %rsp, %r10
    jle .Lnot_below\@
    find_child .Lslow\@
    count_and_push
    mov %rsp, PROF_FRAME_GUARD(%r11)
    mov %r11, SPARE_WORD
    find_guess
    add %r10, %r11
    mov SPARE_WORD, %r10
    mov %r10, (%r11)
    restore_and \careful, ret

.Lnot_below\@:
    btc $JUMPED_BIT, %r10
    cmp %r10, %rsp
    jne .Lafter_later_jump\@
    compare_jump .Lit_is_over\@, .Lcalled_again\@
    movb $1, SAVED_LINK
.Ltail_call\@:
    find_child .Lslow\@
    count_and_push
    movzbl SAVED_LINK, %r10d
    mov %r10b, PROF_FRAME_LINK(%r11)
    lea -PROF_GUARD_LINKED(%rsp), %r10
    mov %r10, PROF_FRAME_GUARD(%r11)
    restore_and \careful, ret

.Lcalled_again\@:
    mov (%rsp), %r10
    cmp %r10, PROF_FRAME_KEY(%r11)
    jne .Lslow\@
.Lit_is_over\@:
    mov %rax, SAVED_RAX
    pop_ended_frame
    mov SAVED_RAX, %rax
    jmp .Lguess\@

.Lafter_later_jump\@:
    add $PROF_GUARD_LINKED, %r10
    cmp %r10, %rsp
    jne .Lslow\@
    cmpb $PROF_TAIL_CALL_LIMIT, PROF_FRAME_LINK(%r11)
    ja .Lslow\@
    compare_jump .Lit_is_over\@, .Lslow\@
    movzbl PROF_FRAME_LINK(%r11), %r10d
    inc %r10d
    mov %r10b, SAVED_LINK
    cmp $PROF_TAIL_CALL_LIMIT, %r10d
    jbe .Ltail_call\@
    /* The parent takes over the jump, in case the slow path has to finish this. */
    movb $PROF_TAIL_CALL_LIMIT, SAVED_LINK
    mov PROF_FRAME_TARGET(%r11), %r10
    mov %r10, SPARE_WORD
    prof_pop_frame %r11, %r10
    mov SPARE_WORD, %r10
    mov %r10, PROF_FRAME_TARGET(%r11)
    jmp .Ltail_call\@

.Lslow\@:
    restore_and \careful, jmp prof_probe_entry
    end \name
.endm

.macro return name, careful
    begin \name, 64
    save \careful
    prof_load_top %r11
    lea -8(%rsp), %r10
    cmp %r10, PROF_FRAME_GUARD(%r11)
    jne .Lnot_on_top\@
.Llast_frame\@:
    prof_pop_frame %r11, %r10
.Ldone\@:
    restore_and \careful, ret

    /* If the top is further up, this call has no frame: it is of a split-off part of a function. */
.Lnot_on_top\@:
    jg .Ldone\@
    /* The tail calls that led here end too, and so do callees that jumped to code without probes. */
.Lnext_frame\@:
    mov PROF_FRAME_GUARD(%r11), %r10
    btr $JUMPED_BIT, %r10
    lea 8(%r10), %r10
    jc .Ljumped\@
    cmp %r10, %rsp
    je .Llast_frame\@
    add $PROF_GUARD_LINKED, %r10
    cmp %r10, %rsp
    jne .Lslow\@
.Llinked\@:
    cmpb $PROF_TAIL_CALL_LIMIT, PROF_FRAME_LINK(%r11)
    ja .Lslow\@
    prof_pop_frame %r11, %r10
    jmp .Lnext_frame\@
.Ljumped\@:
    cmp %r10, %rsp
    je .Llast_frame\@
    jb .Lslow\@
    test $PROF_GUARD_FLAGS, %r10b
    jz .Lended_callee\@
    add $PROF_GUARD_LINKED, %r10
    cmp %r10, %rsp
    je .Llinked\@
    test $PROF_GUARD_FLAGS, %r10b
    jnz .Lslow\@
    cmpb $PROF_TAIL_CALL_LIMIT, PROF_FRAME_LINK(%r11)
    ja .Lslow\@
.Lended_callee\@:
    mov %rax, SAVED_RAX
    pop_ended_frame
    mov SAVED_RAX, %rax
    prof_load_top %r11
    jmp .Lnext_frame\@
.Lslow\@:
    restore_and \careful, jmp prof_probe_return
    end \name
.endm

    entry prof_tree_lean_entry, 0
    return prof_tree_lean_return, 0
    entry prof_tree_entry, 1
    return prof_tree_return, 1

/* A jump may use any register, so tail probes work in %rax and %rcx, and keep them. */
.macro begin_tail name
    begin \name, 64
    mov %rax, SAVED_RAX
    mov %rcx, SAVED_RCX
.endm

.macro end_tail_and way_out:vararg
    mov SAVED_RAX, %rax
    mov SAVED_RCX, %rcx
    \way_out
.endm

    begin_tail prof_tree_near_tail
    mov (%rsp), %rcx
    movslq 1(%rcx), %rax
    lea CALL_SIZE(%rcx, %rax), %rax
    /* Only a call that has no observer in its chain is taken here, which for one that was
     * tail-called is so if nothing is observed at all. */
.Lhave_target:
    prof_load_top %rcx
    cmp %rsp, PROF_FRAME_GUARD(%rcx)
    jne .Lnot_plain
.Lnote_jump:
    mov %rax, PROF_FRAME_TARGET(%rcx)
    mov 8(%rsp), %rax
    mov %rax, PROF_FRAME_ORIGIN(%rcx)
    btsq $JUMPED_BIT, PROF_FRAME_GUARD(%rcx)
.Lno_frame:
    end_tail_and ret

.Lnot_plain:
    jg .Lno_frame
    mov %rax, SPARE_WORD
    lea -PROF_GUARD_LINKED(%rsp), %rax
    cmp %rax, PROF_FRAME_GUARD(%rcx)
    jne .Lcallee_on_top
    mov SPARE_WORD, %rax
    cmpb $0, prof_stack_has_selection(%rip)
    je .Lnote_jump
.Lslow_tail:
    end_tail_and jmp prof_probe_tail

    /* One that jumped to code without probes is over by now. */
.Lcallee_on_top:
    mov PROF_FRAME_GUARD(%rcx), %rax
    btr $JUMPED_BIT, %rax
    jnc .Lslow_tail
    test $PROF_GUARD_FLAGS, %al
    jnz .Lslow_tail
    cmp %rax, %rsp
    jbe .Lslow_tail
    save 1
    mov %rcx, %r11
    pop_ended_frame
    restore_and 1, mov SPARE_WORD, %rax
    jmp .Lhave_target
    end prof_tree_near_tail

    begin_tail prof_tree_short_tail
    mov (%rsp), %rcx
    movsbq 1(%rcx), %rax
    lea SHORT_JUMP_SIZE(%rcx, %rax), %rax
    jmp .Lhave_target
    end prof_tree_short_tail

    /* The jump's second byte has its mode in bits 6 and 7, and its register in bits 0 to 2. */
    begin_tail prof_tree_simple_tail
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
    jmp .Lhave_target
    end prof_tree_simple_tail

    .section .note.GNU-stack, "", @progbits
