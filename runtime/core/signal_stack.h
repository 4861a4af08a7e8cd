/* A stack for each thread's signal handlers, so that a sample needs no room on a small stack and a
 * stack overflow can be reported. All of this acts on the calling thread and is async-signal-safe.
 */
#ifndef PROF_CORE_SIGNAL_STACK_H
#define PROF_CORE_SIGNAL_STACK_H

#include <signal.h>

struct prof_signal_stack {
    char *memory;    /* or null */
    stack_t claimed; /* what the program takes to be in place while this one is */
};

/* Puts the runtime's stack in place, unless the thread has one that can hold a sample. Both need
 * the lock. */
void prof_signal_stack_provide(struct prof_signal_stack *stack);
void prof_signal_stack_release(struct prof_signal_stack *stack);

void prof_signal_stacks_fork_child(void);

#endif
