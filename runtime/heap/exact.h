/* PROFOPTS=alloc: every block, at the node of its call.
 *
 * One request can pass several layers, as from `new` to malloc. Each reports it, and the outer
 * report replaces the inner. That needs no state during the call, which matters because `new` can
 * throw. */
#ifndef PROF_HEAP_EXACT_H
#define PROF_HEAP_EXACT_H

#include "heap/account.h"

/* Counts the thread's reports. If it changes during a call, an inner layer has made one. */
extern PROF_THREAD_LOCAL uint64_t prof_exact_serial __attribute__((visibility("hidden")));

/* `call` is the node of the request, or null if the tree had no room. */
void prof_exact_add(uintptr_t key, size_t size, struct prof_node *call);
void prof_exact_add_outer(uintptr_t key, size_t size, struct prof_node *call);

static inline void prof_exact_report(uintptr_t key, size_t size, struct prof_node *call,
                                     bool is_outer_layer)
{
    const struct prof_account_thread *own = &prof_account_thread;
    if (!is_outer_layer)
        prof_exact_add(key, size, call);
    else if (key != own->address || !own->entry || own->entry->size != size ||
             own->site->node != call)
        prof_exact_add_outer(key, size, call);
}

void prof_exact_freed(uintptr_t key);

/* The same, for a request that may yet fail, and what undoes it. */
struct prof_release prof_exact_resizing(uintptr_t key);
void prof_exact_kept(uintptr_t key, struct prof_release release);

#endif
