/* Macros for an observer's own trampolines (prof_observer.fast_entry and fast_return).
 *
 * fast_entry is called from a function's first instruction, and fast_return is jumped to instead
 * of its ret. Both start with endbr64, end in ret and must keep every register but %r10, %r11 and
 * the flags. The red zone is free. To hand a call on, restore the registers and jump to
 * prof_probe_entry or prof_probe_return. The macros want the stack pointer unchanged.
 *
 * Once an activation is pushed or popped, the call can no longer be handed on. Either end of a call
 * may still go through the observer's C functions, such as at a tail call.
 *
 * Add the file with profpass_runtime_trampolines. */
#include "arch/probe/layout.h"

#ifndef PROF_RUNTIME_STATIC
.macro prof_load_local variable, register
    mov \variable@gottpoff(%rip), \register
    mov %fs:(\register), \register
.endm
.macro prof_store_top activation, scratch
    mov prof_top_activation@gottpoff(%rip), \scratch
    mov \activation, %fs:(\scratch)
.endm
#else
.macro prof_load_local variable, register
    mov %fs:\variable@tpoff, \register
.endm
.macro prof_store_top activation, scratch
    mov \activation, %fs:prof_top_activation@tpoff
.endm
#endif

.macro prof_load_top activation
    prof_load_local prof_top_activation, \activation
.endm

/* Finds the function being entered. Its PROF_BODY_TAG is 0 unless a trampoline may report it. */
.macro prof_find_body body, scratch, miss
    mov (%rsp), \scratch
    and $PROF_BODY_BUCKET_MASK, \scratch
    lea prof_probe_bodies - PROF_BODY_NEXT(%rip), \body
    add \scratch, \body
    mov (%rsp), \scratch
.Lnext_body\@:
    mov PROF_BODY_NEXT(\body), \body
    test \body, \body
    jz \miss
    cmp \scratch, PROF_BODY_KEY(\body)
    jne .Lnext_body\@
.endm

/* `tag` is a 32-bit register. */
.macro prof_push_activation activation, body, tag, scratch, miss
    prof_load_top \activation
    cmp %rsp, PROF_ACTIVATION_STATE(\activation)
    jle \miss
    mov PROF_ACTIVATION_SPARE(\activation), \activation
    test \activation, \activation
    jz \miss
    prof_store_top \activation, \scratch
    mov PROF_BODY_PROBED(\body), \scratch
    mov \scratch, PROF_ACTIVATION_PROBED(\activation)
    mov \tag, PROF_ACTIVATION_TAG(\activation)
    lea -PROF_STATE_OBSERVED(%rsp), \scratch
    mov \scratch, PROF_ACTIVATION_STATE(\activation)
.endm

/* Finds the call that is returning. */
.macro prof_find_observed_activation activation, scratch, miss
    prof_load_top \activation
    lea -8 - PROF_STATE_OBSERVED(%rsp), \scratch
    cmp \scratch, PROF_ACTIVATION_STATE(\activation)
    jne \miss
.endm

/* Read what is needed from the activation first: the register is lost, and a signal handler may
 * reuse it. */
.macro prof_pop_activation activation, scratch
    movq $0, PROF_ACTIVATION_STATE(\activation)
    mov PROF_ACTIVATION_PARENT(\activation), \activation
    prof_store_top \activation, \scratch
.endm
