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
void prof_exact_allocated(uintptr_t key, size_t size, struct prof_node *call, bool is_outer_layer);

struct prof_release prof_exact_freed(uintptr_t key);
void prof_exact_kept(uintptr_t key, struct prof_release release);

#endif
