/* See prof_attach_entry in core/thread.h. */
#include "arch/function.inc"
#include "arch/layout.h"
#include "base/local.h"

begin prof_attach_entry
    endbr64
    pushq %rax
    .cfi_adjust_cfa_offset 8
    movq prof_local@gottpoff(%rip), %rax
    cmpb $PROF_EXIT_ROUND_LIMIT, %fs:PROF_LOCAL_EXIT_ROUNDS(%rax)
    jae 2f
    cmpq $0, %fs:PROF_LOCAL_THREAD(%rax)
    je 1f
    movq PROF_MODULE_COUNTER_SLOT(%rdi), %rax
    cmpq $PROF_MODULE_IDLE_SLOT, %rax
    je 2f
    cmpq $0, %fs:(%rax)
    jne 2f
1:  leaq prof_thread_enter_module(%rip), %rax
    call prof_call_preserving
2:  popq %rax
    .cfi_adjust_cfa_offset -8
    ret
end prof_attach_entry
