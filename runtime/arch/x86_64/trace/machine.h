/* What the trace engine needs of the processor. All of this is async-signal-safe. */
#ifndef PROF_ARCH_TRACE_MACHINE_H
#define PROF_ARCH_TRACE_MACHINE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/platform/x86.h>
#include <ucontext.h>

/* Whether prof_read_ticks runs at one rate, whatever the processor's state. */
static inline bool prof_ticks_are_even(void)
{
    return CPU_FEATURE_PRESENT(INVARIANT_TSC);
}

/* Loses no increment to a signal handler of the same thread, and is cheaper than an atomic one. */
static inline void prof_increment_own(_Atomic uint64_t *counter)
{
    __asm__("incq %0" : "+m"(*(uint64_t *)counter));
}

/* A real fault, which no compiler can turn into a trap. */
static inline void prof_store_to_null(void)
{
    __asm__ volatile("movb $0, 0");
}

static inline uintptr_t prof_interrupted_instruction(const ucontext_t *context)
{
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
}

#endif
