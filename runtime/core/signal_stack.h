/* A stack for each thread's signals, so that a sample needs no room on a small stack and a stack
 * overflow can be reported. All of this acts on the calling thread and is async-signal-safe.
 *
 * The kernel keeps this one even when the program sets its own, which it may free while it expects
 * no signal. Only the program's handlers then move over to that (life/delivery.c). */
#ifndef PROF_CORE_SIGNAL_STACK_H
#define PROF_CORE_SIGNAL_STACK_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

struct prof_signal_stack {
    char *memory;    /* or null */
    stack_t claimed; /* what the program takes to be in place while this one is */
};

static inline bool prof_stack_holds(const stack_t *stack, uintptr_t pointer)
{
    return !(stack->ss_flags & SS_DISABLE) &&
           pointer - 1 - (uintptr_t)stack->ss_sp < stack->ss_size;
}

/* Puts the runtime's stack in place. Unless it is to stand in for the thread's present one, it does
 * so only if that cannot hold a sample. Both need the lock. */
void prof_signal_stack_provide(struct prof_signal_stack *stack, bool stands_in);

/* For a thread that is ending, which is left with none. */
void prof_signal_stack_release(struct prof_signal_stack *stack);

void prof_signal_stacks_fork_child(void);

#endif
