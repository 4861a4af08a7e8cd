#include "arch/life/signal_frame.h"

#include "arch/calls.h"
#include "arch/machine.h"

enum { HAS_RESTORER = 0x04000000, STATE_ALIGNMENT = 64 };

struct prof_action prof_action_for(void (*handler)(int, siginfo_t *, void *), unsigned long flags,
                                   uint64_t mask)
{
    return (struct prof_action){.full_handler = handler,
                                .flags = flags | SA_SIGINFO | HAS_RESTORER,
                                .restorer = prof_signal_return,
                                .mask = mask};
}

/* From below: the return address, the context, the information, and the vector registers. */
ucontext_t *prof_signal_frame_move(ucontext_t *context, uintptr_t top, size_t room)
{
    uintptr_t start = (uintptr_t)context - sizeof(void *);
    uintptr_t end = (uintptr_t)context->uc_stack.ss_sp + context->uc_stack.ss_size;
    uintptr_t shift = (top - end) & -(uintptr_t)STATE_ALIGNMENT;
    if (top - (start + shift) > room)
        return context;
    prof_copy((void *)(start + shift), (void *)start, end - start);
    ucontext_t *moved = (ucontext_t *)((uintptr_t)context + shift);
    if (context->uc_mcontext.fpregs)
        moved->uc_mcontext.fpregs = (fpregset_t)((uintptr_t)context->uc_mcontext.fpregs + shift);
    return moved;
}
