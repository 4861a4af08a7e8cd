/* Accounts for the program's allocations. All of this may run inside a probe.
 *
 * One request can pass several hooked functions, as from `new` to malloc. Each of them reports it,
 * and the outer report replaces the inner. That needs no state during the call, which matters
 * because `new` can throw. */
#ifndef PROF_HEAP_LEDGER_H
#define PROF_HEAP_LEDGER_H

#include "base/local.h"
#include "core/process.h"
#include "heap/blocks.h"
#include "tree/thread.h"

struct prof_ledger_thread {
    uint64_t serial;  /* counts the requests */
    uintptr_t latest; /* block */
};

extern PROF_THREAD_LOCAL struct prof_ledger_thread prof_ledger_thread
    __attribute__((visibility("hidden")));

/* Take this before calling the allocator. */
static inline uint64_t prof_ledger_serial(void)
{
    return prof_ledger_thread.serial;
}

/* Whether the calling thread's requests count just now. */
static inline bool prof_ledger_is_open(void)
{
    if (prof_local.inside || !prof_process.recording)
        return false;
    return prof_local.thread || (prof_tree_thread_attach() && prof_local.thread);
}

/* `block` is what the allocator returned, and `call` the node of the request, or null. */
void prof_ledger_allocated(uintptr_t block, size_t size, uint64_t serial, struct prof_node *call);

/* For a request whose result was not seen. It never shows as live. */
void prof_ledger_requested(size_t size, uint64_t serial, struct prof_node *call);

/* Call it before the allocator can give the block to another thread. Returns the block's record. */
struct prof_live_block prof_ledger_freed(uintptr_t block);

/* Undoes prof_ledger_freed, after realloc has failed. */
void prof_ledger_kept(uintptr_t block, struct prof_live_block record);

/* PROF_EVENT_TYPE. */
void prof_ledger_typed(const char *type, uintptr_t block);

#endif
