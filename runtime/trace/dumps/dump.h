/* Stacks and the heap, as text. Async-signal-safe. */
#ifndef PROF_TRACE_DUMPS_DUMP_H
#define PROF_TRACE_DUMPS_DUMP_H

#include <stddef.h>

struct prof_dump {
    const char *reason;
    size_t stack_depth;
};

/* To stderr and the thread's buffer. */
void prof_dump_own_stack(struct prof_dump *dump);

void prof_dump_threads(struct prof_dump *dump);
void prof_dump_heap(struct prof_dump *dump);

#endif
