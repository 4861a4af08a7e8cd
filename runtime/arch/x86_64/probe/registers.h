/* What probes see of registers and of the stack.
 *
 * A probe is itself a call, and its *slot* is the word of the stack that holds its return address.
 * At a function's entry and exits the next word holds the function's own, so all the probes of one
 * call have one slot, which no other call under way has. */
#ifndef PROF_ARCH_PROBE_REGISTERS_H
#define PROF_ARCH_PROBE_REGISTERS_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

/* Indexes of the registers that a trampoline has saved, which are in the order of their encodings.
 */
enum {
    PROF_SAVED_BASE_POINTER = 3,
    PROF_SAVED_FRAME_POINTER = 5,
};

/* From a call's slot up to its caller's stack pointer. */
enum { PROF_SLOT_DEPTH = 16 };

/* How a call found the registers by which its caller's frame may have to be found. */
struct prof_arrival {
    uintptr_t return_address;
    uintptr_t slot;
    uintptr_t frame_pointer, base_pointer;
};

/* Of the calling function, which needs no probe for this. Only the dynamic linker's lazy binding
 * keeps its frame by the base pointer, and that saves it again before anything else can be reached.
 */
#define PROF_OWN_ARRIVAL()                                                                         \
    ((struct prof_arrival){.return_address = (uintptr_t)__builtin_return_address(0),               \
                           .slot = (uintptr_t)__builtin_frame_address(0),                          \
                           .frame_pointer = *(const uintptr_t *)__builtin_frame_address(0)})

/* Finds how this libc hides the stack pointer in a jmp_buf. Returns false if it cannot. */
bool prof_jump_buffers_learn(void);

/* Only once that has succeeded. */
uintptr_t prof_jump_buffer_stack(const jmp_buf buffer);

/* Compare-and-swap and addition in one instruction, on words that only this thread and its signal
 * handlers write. They spare the cost of a locked instruction. */
static inline bool prof_swap_word(volatile void *word, uintptr_t expected, uintptr_t desired)
{
    bool swapped;
    __asm__ volatile("cmpxchgq %3, %1"
                     : "=@ccz"(swapped), "+m"(*(volatile uintptr_t *)word), "+a"(expected)
                     : "r"(desired)
                     : "memory");
    return swapped;
}

static inline void prof_add_to_word(volatile uint64_t *word, uint64_t amount)
{
    __asm__ volatile("addq %1, %0" : "+m"(*word) : "er"(amount));
}

#endif
