/* Macros for an observer's own trampolines (prof_observer.fast_entry and fast_return).
 *
 * fast_entry is called from a function's first instruction, and fast_return is jumped to in place
 * of its ret. Both end in ret and must keep every register but %r10, %r11 and the flags. The red
 * zone is free. To hand a call on, restore the registers and jump to prof_probe_entry or
 * prof_probe_return. The macros want the stack pointer unchanged.
 *
 * Once a frame is pushed or popped, the call can no longer be handed on. Either end of a call may
 * still go through the observer's C functions, such as at a tail call.
 *
 * Add the file with profpass_runtime_trampolines. */
#include "probe/layout.h"

#ifndef PROF_RUNTIME_STATIC
.macro prof_load_local variable, register
    mov \variable@gottpoff(%rip), \register
    mov %fs:(\register), \register
.endm
.macro prof_store_top frame, scratch
    mov prof_top_frame@gottpoff(%rip), \scratch
    mov \frame, %fs:(\scratch)
.endm
#else
.macro prof_load_local variable, register
    mov %fs:\variable@tpoff, \register
.endm
.macro prof_store_top frame, scratch
    mov \frame, %fs:prof_top_frame@tpoff
.endm
#endif

.macro prof_load_top frame
    prof_load_local prof_top_frame, \frame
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

/* `tag` is a 32-bit register. PROF_FRAME_DATA of the new frame is the caller's to set. */
.macro prof_push_frame frame, body, tag, scratch, miss
    prof_load_top \frame
    cmp %rsp, PROF_FRAME_GUARD(\frame)
    jle \miss
    mov PROF_FRAME_SPARE(\frame), \frame
    test \frame, \frame
    jz \miss
    prof_store_top \frame, \scratch
    mov PROF_BODY_PROBED(\body), \scratch
    mov \scratch, PROF_FRAME_PROBED(\frame)
    mov \tag, PROF_FRAME_TAG(\frame)
    lea -PROF_GUARD_OBSERVED(%rsp), \scratch
    mov \scratch, PROF_FRAME_GUARD(\frame)
.endm

/* Finds the call that is returning. */
.macro prof_find_observed_frame frame, scratch, miss
    prof_load_top \frame
    lea -8 - PROF_GUARD_OBSERVED(%rsp), \scratch
    cmp \scratch, PROF_FRAME_GUARD(\frame)
    jne \miss
.endm

/* Read what is needed from the frame first: `frame` is lost, and a signal handler may reuse it. */
.macro prof_pop_frame frame, scratch
    movq $0, PROF_FRAME_GUARD(\frame)
    mov PROF_FRAME_PARENT(\frame), \frame
    prof_store_top \frame, \scratch
.endm
