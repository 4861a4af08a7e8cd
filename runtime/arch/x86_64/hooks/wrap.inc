/* The hooks of a static link, where --wrap=NAME sends calls to __wrap_NAME. Each wrap adds a row
 * to a table, and goes straight on until its hook has been installed. It is weak, so that a program
 * with a wrap of its own still links. */
#include "arch/function.inc"
#include "hooks/hook.h"

.macro begin_wraps table
    .section .data.rel.ro, "aw"
    .balign 8
    .globl \table
    .hidden \table
\table:
.endm

.macro wrap name
    .section .data.rel.ro, "aw"
    .quad prof_hook_\name
.Lreal_\name:
    .quad __real_\name
    .quad __wrap_\name, .Lwrap_\name

    .text
    .weak __wrap_\name
    .type __wrap_\name, @function
__wrap_\name:
.Lwrap_\name:
    .cfi_startproc
    endbr64
    cmpq $0, prof_hook_\name + PROF_HOOK_ORIGINAL(%rip)
    je 1f
    jmp *prof_hook_\name + PROF_HOOK_REPLACEMENT(%rip)
1:  jmp *.Lreal_\name(%rip)
    .cfi_endproc
    .size __wrap_\name, . - __wrap_\name
.endm

.macro end_wraps
    .section .data.rel.ro, "aw"
    .quad 0, 0, 0, 0
.endm
