/* What the heap profiler offers to other parts of the runtime. */
#ifndef PROF_HEAP_HEAP_H
#define PROF_HEAP_HEAP_H

#include "probe/probe.h"

/* The live blocks of one type that one node of the call tree allocated. */
struct prof_heap_site {
    const char *type;                       /* null if unknown */
    const struct prof_probed *const *stack; /* the innermost functions, innermost first */
    size_t depth;
    uint64_t live_allocations;
    uint64_t live_bytes;
};

/* Visits each site that has live blocks, in no order. Returns false without
 * PROFOPTS=alloc. It takes no lock and allocates nothing, so it is safe anywhere. */
bool prof_heap_each_live(void (*visit)(const struct prof_heap_site *site, void *context),
                         void *context);

/* Starts to sample one block in so many bytes, or with 0 stops; what was sampled stays, until it is
 * freed. Only with PROFOPTS=live. Returns null, or why it cannot. Call it without the lock. */
const char *prof_heap_sample(uint64_t interval);

#endif
