/* Reads a stack without ever faulting, wherever its words point. Async-signal-safe. */
#ifndef PROF_STACKS_WINDOW_H
#define PROF_STACKS_WINDOW_H

#include <stdbool.h>
#include <stdint.h>

/* The addresses from `low` up to `high` are known to be readable, at `shift` from where they are.
 */
struct prof_window {
    uintptr_t low, high;
    uintptr_t shift;
    /* Moves the window over an address, if that can be read. */
    bool (*move)(struct prof_window *window, uintptr_t address);
};

/* For whatever stack the calling thread runs on. The one that it was created with is read directly;
 * on others each page costs a system call. */
void prof_window_open(struct prof_window *window);

/* Whether an address lies in the stack that the calling thread was created with. */
bool prof_window_is_own_stack(uintptr_t address);

static inline bool prof_window_read(struct prof_window *window, uintptr_t address, uintptr_t *word)
{
    if (address % sizeof *word ||
        (address - window->low >= window->high - window->low && !window->move(window, address)))
        return false;
    *word = *(const uintptr_t *)(address + window->shift);
    return true;
}

#endif
