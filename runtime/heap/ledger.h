/* Accounts for the program's allocations. All of this may run inside a probe.
 *
 * One request can pass several hooked functions, as from `new` to malloc. Each of them reports it,
 * and the outer report replaces the inner. That needs no state during the call, which matters
 * because `new` can throw. */
#ifndef PROF_HEAP_LEDGER_H
#define PROF_HEAP_LEDGER_H

#include "base/local.h"
#include "heap/blocks.h"
#include "probe/frame.h"

/* Words of prof_local.heap. */
enum { PROF_LEDGER_SERIAL, PROF_LEDGER_LATEST };

/* Take this before calling the allocator. */
static inline uint64_t prof_ledger_serial(void)
{
    return prof_local.heap[PROF_LEDGER_SERIAL];
}

/* `block` is what the allocator returned; null is a failure. `caller` is null for the call that is
 * under way in this thread. */
void prof_ledger_allocated(uintptr_t block, size_t size, uint64_t serial,
                           struct prof_frame *caller);

/* For a request whose result was not seen. It never shows as live. */
void prof_ledger_requested(size_t size, uint64_t serial, struct prof_frame *caller);

/* Call it before the allocator can give the block to another thread. Returns the block's record. */
struct prof_live_block prof_ledger_freed(uintptr_t block);

/* Undoes prof_ledger_freed, after realloc has failed. */
void prof_ledger_kept(uintptr_t block, struct prof_live_block record);

/* PROF_EVENT_TYPE. */
void prof_ledger_typed(const char *type, uintptr_t block);

#endif
