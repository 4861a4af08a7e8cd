# The module stub of abi/module.h, as a template of common/snippets.h. Whatever is reached through a
# pointer starts with endbr64, and every call returns, so the object may be marked for IBT and
# shadow stacks.
#
# It is one COMDAT group, and all that it needs from outside is weak, so it links anywhere. LTO may
# join several units' assembly, hence the .ifndef; and lld's ThinLTO keeps every unit's copy but binds
# the symbols to one, so the constructor and destructor must bear being run many times.
.ifndef .Lprof_module

.weak <MODULE>, <ATTACH>, <BAR>, <EVENT>, <REGISTER>, dlsym
.hidden <MODULE>, <ATTACH>, <BAR>, <EVENT>
.irp name,<FUNCTIONS>,<BLOCKS>,<COUNTERS>,<TRACEPOINTS>,<CALL_SITES>
.weak __start_\name, __stop_\name
.hidden __start_\name, __stop_\name
.endr

.pushsection .data.<MODULE>,"awG",@progbits,<MODULE>,comdat
# Code reads the first words all the time, so no other data may share their cache line.
.balign 64
.type <MODULE>,@object
.size <MODULE>,<MODULE_SIZE>
<MODULE>:
.Lprof_module:
    .quad <IDLE_COUNTER_SLOT>, <IDLE_HELD_CALL_SLOT>
    .zero <relays> - <events>
    .quad .Lprof_relays
.irp name,<FUNCTIONS>,<BLOCKS>,<COUNTERS>,<TRACEPOINTS>,<CALL_SITES>
    .quad __start_\name, __stop_\name
.endr
    .long 0 # whether the constructor has run
.popsection

.pushsection .rodata.<MODULE>,"aG",@progbits,<MODULE>,comdat
.Lprof_register_name: .asciz "<REGISTER>"
.Lprof_dlopen_name: .asciz "dlopen"
.Lprof_soname: .asciz "<SONAME>"
.Lprof_runtime_path: .asciz <symbol>
.Lprof_complaint:
    .ascii "profpass: calls in a program or library will not be counted: cannot load <SONAME>; "
    .ascii "link with profcc, or name its directory in LD_LIBRARY_PATH "
    .ascii "(neither helps a library that a static program opens)\n"
.Lprof_complaint_end:
.popsection

.pushsection .note.profpass,"aG",@note,<MODULE>,comdat
.balign 4
    .long <NOTE_OWNER_SIZE>, 0, <VERSION>
    .asciz "<NOTE_OWNER>"
.balign 4
.popsection

# After the sanitizers' own constructors, and before the program's.
.pushsection .init_array.00100,"awG",@init_array,<MODULE>,comdat
.balign 8
    .quad __prof_start_module
.popsection

.pushsection .fini_array.00100,"awG",@fini_array,<MODULE>,comdat
.balign 8
    .quad __prof_finish_module
.popsection

.pushsection .text.<MODULE>,"axG",@progbits,<MODULE>,comdat

.type <ATTACH>,@function
<ATTACH>:
.cfi_startproc
    cmpq $0,<MODULE>+<attach>(%rip)
    je 1f
    push %rdi
.cfi_adjust_cfa_offset 8
    lea <MODULE>(%rip),%rdi
    call *<attach>(%rdi)
    pop %rdi
.cfi_adjust_cfa_offset -8
1:  ret
.cfi_endproc

# Does what the unwinder does at a function without tables: an exception finds no handler, and a
# forced unwinding tells its stop function that the stack has ended.
.type <BAR>,@function
<BAR>:
.cfi_startproc
    endbr64
    test $8,%esi # _UA_FORCE_UNWIND
    jnz 1f
    mov $5,%eax # _URC_END_OF_STACK
    ret
1:  or $16,%esi # _UA_END_OF_STACK
    mov 24(%rcx),%r9 # the exception's private_2 is the argument of its private_1
    jmp *16(%rcx)
.cfi_endproc

.type <EVENT>,@function
<EVENT>:
.cfi_startproc
    jmp *<MODULE>+<event>(%rip)

.balign <RELAY_SIZE>
.Lprof_relays:
.set .Lprof_relay_target,<relay_targets>
.rept <RELAY_COUNT>
    jmp *<MODULE>+.Lprof_relay_target(%rip)
.balign <RELAY_SIZE>
.set .Lprof_relay_target,.Lprof_relay_target+8
.endr
.cfi_endproc

.type __prof_finish_module,@function
__prof_finish_module:
.cfi_startproc
    endbr64
    lea <MODULE>(%rip),%rdi
    xor %eax,%eax
    xchg %rax,<finish>(%rdi)
    test %rax,%rax
    jz 1f
    jmp *%rax
1:  ret
.cfi_endproc

# Takes argc, argv and the environment.
.type __prof_start_module,@function
__prof_start_module:
.cfi_startproc
    endbr64
    btsl $0,<MODULE>+<MODULE_SIZE>(%rip)
    jc 3f
    sub $24,%rsp
.cfi_adjust_cfa_offset 24
    mov %rdi,(%rsp)
    mov %rsi,8(%rsp)
    mov %rdx,16(%rsp)
    mov <REGISTER>@GOTPCREL(%rip),%rax
    test %rax,%rax
    jnz 1f
    call __prof_load_runtime
    test %rax,%rax
    jnz 1f
    mov $1,%eax # write
    mov $2,%edi
    lea .Lprof_complaint(%rip),%rsi
    lea .Lprof_complaint_end(%rip),%rdx
    sub %rsi,%rdx
    syscall
    jmp 2f
1:  lea <MODULE>(%rip),%rdi
    mov (%rsp),%rsi
    mov 8(%rsp),%rdx
    mov 16(%rsp),%rcx
    call *%rax
2:  add $24,%rsp
.cfi_adjust_cfa_offset -24
3:  ret
.cfi_endproc

# Returns the register function of libprofrt.so, or null. It takes the copy that another module has
# loaded, else the one beside the plugin, else any that the dynamic linker finds. dlopen is looked up
# because a reference to it makes static links warn.
.type __prof_load_runtime,@function
__prof_load_runtime:
.cfi_startproc
    push %rbx
.cfi_adjust_cfa_offset 8
.cfi_rel_offset %rbx,0
    mov dlsym@GOTPCREL(%rip),%rax
    test %rax,%rax
    jz 2f
    xor %edi,%edi # RTLD_DEFAULT
    lea .Lprof_dlopen_name(%rip),%rsi
    call *%rax
    mov %rax,%rbx
    test %rax,%rax
    jz 2f
    lea .Lprof_soname(%rip),%rdi
    mov $6,%esi # RTLD_NOW | RTLD_NOLOAD
    call *%rbx
    test %rax,%rax
    jnz 1f
.irp name,.Lprof_runtime_path,.Lprof_soname
    lea \name(%rip),%rdi
    mov $2,%esi # RTLD_NOW
    call *%rbx
    test %rax,%rax
    jnz 1f
.endr
    jmp 2f
1:  mov %rax,%rdi
    lea .Lprof_register_name(%rip),%rsi
    call *dlsym@GOTPCREL(%rip)
2:  pop %rbx
.cfi_adjust_cfa_offset -8
    ret
.cfi_endproc

.popsection
.endif
