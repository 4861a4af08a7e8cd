/* Calls that C cannot make. */
#ifndef PROF_ARCH_CALLS_H
#define PROF_ARCH_CALLS_H

/* For assembly: `call prof_call_preserving` calls the C function in %rax with the arguments in
 * %rdi, %rsi, %rdx, %rcx, %r8 and %r9, and returns its result in %rax. It keeps every other
 * register but the flags, x87 and vector state included, takes any stack alignment and needs 3 KiB
 * of stack. */
void prof_call_preserving(void);

/* The same, for C. */
void prof_call_keeping_registers(void *argument, void (*function)(void *));

/* The stack's end must be aligned to 16 bytes. */
void prof_call_on_stack(void *argument, void (*function)(void *), void *stack_end);

/* Calls a function in a clone that borrows the caller's stack and thread-local storage, and waits
 * for its end. The flags must have CLONE_VM, and CLONE_VFORK unless all signals are blocked.
 * Returns a negated errno if it could not. */
long prof_call_in_clone(void *argument, void (*function)(void *), long flags);

/* Where a signal handler returns to. */
void prof_signal_return(void);

/* The state components that XSAVE is to keep, or 0 on a processor that has only FXSAVE. */
extern unsigned prof_saved_components;

/* Finds what the processor can do. Call it before prof_call_preserving. */
void prof_processor_start(void);

#endif
