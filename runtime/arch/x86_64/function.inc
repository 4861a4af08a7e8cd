/* Opens and closes a hidden function in assembly. */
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
