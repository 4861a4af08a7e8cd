# Stands for a public function of the runtime. %rax must survive, as it describes the arguments of
# a variadic call.
.ifndef .Lprof_forward_<symbol>
.pushsection .text.<symbol>,"axG",@progbits,__prof_forward_<symbol>,comdat
.weak <symbol>
.hidden <symbol>
.type <symbol>,@function
<symbol>:
.Lprof_forward_<symbol>:
.cfi_startproc
    endbr64
    mov <MODULE>+<api>(%rip),%r11
    test %r11,%r11
    jz 1f
    jmp *<offset>(%r11)
1:  mov $-1,%eax
    ret
.cfi_endproc
.popsection
.endif
