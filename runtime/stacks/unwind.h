/* Follows a stack outwards by the unwind tables, through uninstrumented code and signal handlers,
 * and without frame pointers. It never waits, allocates or faults, whatever the stack and the
 * tables hold. Async-signal-safe, and it keeps errno. It needs about 700 bytes of stack. */
#ifndef PROF_STACKS_UNWIND_H
#define PROF_STACKS_UNWIND_H

#include "core/image.h"
#include "stacks/rule.h"
#include "stacks/window.h"

/* Stands at one frame. */
struct prof_unwinder {
    uintptr_t registers[PROF_REGISTER_COUNT];
    uint32_t known; /* a bit for each register */
    /* The frame's address is that of an instruction, where otherwise it is a return address. */
    bool interrupted;
    uint8_t switches;               /* between stacks, so far */
    const struct prof_image *image; /* that holds the address, or null */
    struct prof_rule rule;
    struct prof_window window;
};

enum prof_step {
    PROF_STEP_CALLER, /* it now stands at the caller, or at what a signal handler interrupted */
    PROF_STEP_END,    /* the frame was the outermost */
    PROF_STEP_LOST,
};

static inline uintptr_t prof_unwinder_address(const struct prof_unwinder *unwinder)
{
    return unwinder->registers[PROF_REGISTER_ADDRESS];
}

/* A frame lies from its stack pointer up to that of its caller. */
static inline uintptr_t prof_unwinder_stack(const struct prof_unwinder *unwinder)
{
    return unwinder->registers[PROF_REGISTER_STACK];
}

/* Starts at what the calling signal handler interrupted. */
void prof_unwind_from_signal(struct prof_unwinder *unwinder, const ucontext_t *context);

/* Starts at the frame of a call under way on this thread. The caller has put that frame's tracked
 * registers into unwinder->registers: the return address, the stack pointer as it will be after the
 * return, and the others as they are at the callee's entry. */
void prof_unwind_from_call(struct prof_unwinder *unwinder);

/* Starts with the registers, `known`, `interrupted` and the window that the caller has set. */
void prof_unwind_start(struct prof_unwinder *unwinder);

enum prof_step prof_unwind_step(struct prof_unwinder *unwinder);

/* The tracked registers, as bits of `known`. */
static inline uint32_t prof_tracked_set(void)
{
    uint32_t set = 0;
    for (size_t index = 0; index < PROF_TRACKED_COUNT; index++)
        set |= 1U << prof_tracked_registers[index];
    return set;
}

/* Starts at the calling function, which must not return while the unwinder is in use. */
static inline __attribute__((always_inline)) void
prof_unwind_from_here(struct prof_unwinder *unwinder)
{
    prof_read_registers(unwinder->registers);
    unwinder->known = prof_tracked_set();
    unwinder->interrupted = true;
    prof_window_open(&unwinder->window);
    prof_unwind_start(unwinder);
}

#endif
