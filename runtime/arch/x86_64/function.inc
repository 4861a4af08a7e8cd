/* Every file in assembly includes this. It marks the object as fit for indirect branch tracking and
 * shadow stacks: so put endbr64 wherever an indirect call or jump lands, and return only to where
 * the call came from. */
#include <cet.h>

    .pushsection .note.GNU-stack, "", @progbits
    .popsection

/* Opens and closes a hidden function. */
.macro begin name, alignment=1
    .text
    .globl \name
    .hidden \name
    .type \name, @function
    .balign \alignment
\name:
    .cfi_startproc
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm
