/* A static program runs its ifunc resolvers before it has thread-local storage, and they may call
 * code that counts there. So it gets some for the meantime, whose counts are added in later. Nothing
 * has been relocated yet. */
#include "arch/function.inc"

#include <sys/syscall.h>

#define HEADERS_OFFSET 32 /* in Elf64_Ehdr */
#define HEADER_COUNT 56
#define HEADER_SIZE 56    /* of Elf64_Phdr */
#define MEMORY_SIZE 40
#define ALIGNMENT 48
#define PT_TLS 7
#define PAGE 4096
#define READ_WRITE 3
#define PRIVATE_ANONYMOUS 0x22
#define ARCH_SET_FS 0x1002

    .data
    .balign 8
    .globl prof_early_storage
    .hidden prof_early_storage
prof_early_storage:
    .zero 8

    .text
    .hidden __ehdr_start
    .globl __wrap___libc_start_main
    .hidden __wrap___libc_start_main
    .type __wrap___libc_start_main, @function
__wrap___libc_start_main:
    .cfi_startproc
    endbr64
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    pushq %\register
    .cfi_adjust_cfa_offset 8
    .endr

    leaq __ehdr_start(%rip), %rax
    movzwl HEADER_COUNT(%rax), %ecx
    addq HEADERS_OFFSET(%rax), %rax
1:  cmpl $PT_TLS, (%rax)
    je 2f
    addq $HEADER_SIZE, %rax
    loop 1b
    jmp 3f

    /* The variables lie below the thread pointer, and a page for the control block above. */
2:  movq MEMORY_SIZE(%rax), %rsi
    addq ALIGNMENT(%rax), %rsi
    addq $2 * PAGE - 1, %rsi
    andq $-PAGE, %rsi
    xorl %edi, %edi
    movl $READ_WRITE, %edx
    movl $PRIVATE_ANONYMOUS, %r10d
    movq $-1, %r8
    xorl %r9d, %r9d
    movl $SYS_mmap, %eax
    syscall
    testq %rax, %rax
    js 3f
    leaq -PAGE(%rax, %rsi), %rsi
    movq %rsi, (%rsi)
    movq %rsi, prof_early_storage(%rip)
    movl $ARCH_SET_FS, %edi
    movl $SYS_arch_prctl, %eax
    syscall

3:  .irp register, r9, r8, rcx, rdx, rsi, rdi
    popq %\register
    .cfi_adjust_cfa_offset -8
    .endr
    jmp __real___libc_start_main
    .cfi_endproc
    .size __wrap___libc_start_main, . - __wrap___libc_start_main
