#include "core/signal_stack.h"

#include "arch/system.h"
#include "base/memory.h"

#include <stdbool.h>
#include <sys/auxv.h>
#include <sys/mman.h>

enum {
    /* The program's own handlers may run here too, if they ask for an alternate stack and set none.
     */
    STACK_SIZE = 256 << 10,
    HANDLER_ROOM = 3072,
};

/* Each holds the next in its last word. */
static char *spare_stacks;

static char **link_in(char *memory)
{
    return (char **)(memory + STACK_SIZE) - 1;
}

static char *take_stack(void)
{
    char *memory = spare_stacks;
    if (memory) {
        spare_stacks = *link_in(memory);
        return memory;
    }
    memory = prof_map(PROF_PAGE_SIZE + STACK_SIZE);
    if (!memory)
        return NULL;
    PROF_SYSTEM(mprotect, memory, PROF_PAGE_SIZE, PROT_NONE);
    return memory + PROF_PAGE_SIZE;
}

static bool holds_sample(const stack_t *stack)
{
    if (stack->ss_flags & SS_DISABLE)
        return false;
    size_t frame = prof_auxiliary_value(AT_MINSIGSTKSZ);
    return stack->ss_size >=
           (frame && frame < PROF_SIGNAL_FRAME_LIMIT ? frame : PROF_SIGNAL_FRAME_LIMIT) +
               HANDLER_ROOM;
}

void prof_signal_stack_provide(struct prof_signal_stack *stack, bool stands_in)
{
    stack_t current;
    if (PROF_SYSTEM(sigaltstack, NULL, &current) < 0 || (!stands_in && holds_sample(&current)))
        return;
    if (!stack->memory)
        stack->memory = take_stack();
    if (!stack->memory)
        return;
    stack->claimed = current;
    stack_t own = {.ss_sp = stack->memory, .ss_size = STACK_SIZE};
    PROF_SYSTEM(sigaltstack, &own, NULL);
}

void prof_signal_stack_release(struct prof_signal_stack *stack)
{
    char *memory = stack->memory;
    stack->memory = NULL;
    stack_t current;
    if (!memory || PROF_SYSTEM(sigaltstack, NULL, &current) < 0)
        return;
    /* Whoever disabled it unseen took it for their own, and AddressSanitizer then unmaps it. */
    if (current.ss_flags & SS_DISABLE)
        return;
    /* The program may have freed its own, and a last sample may be pending. */
    stack_t none = {.ss_flags = SS_DISABLE};
    if (current.ss_sp == memory && PROF_SYSTEM(sigaltstack, &none, NULL) < 0)
        return;
    *link_in(memory) = spare_stacks;
    spare_stacks = memory;
}

void prof_signal_stacks_fork_child(void)
{
    spare_stacks = NULL;
}
