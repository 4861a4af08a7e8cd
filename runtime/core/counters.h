/* Where the threads' counters are. Only their sums over all threads mean anything, so counts may
 * move from one copy to another. All of this is async-signal-safe, and needs the lock unless it
 * says otherwise. */
#ifndef PROF_CORE_COUNTERS_H
#define PROF_CORE_COUNTERS_H

#include "core/image.h"

/* Checks what abi/module.h assumes of libc. Needs no lock. */
void prof_counters_start(void);

/* Returns false if memory ran out. */
bool prof_counters_add_module(struct prof_image *image, struct prof_module *module);

/* Its counts are dropped. */
void prof_counters_remove_module(struct prof_image *image);

/* Takes a module's counts, and any copy of its counters, out of the thread-local storage that has
 * this thread pointer. */
void prof_counters_fold_storage(struct prof_image *image, char *storage);

/* Gives the calling thread its own copy of the module's DISPLACED counters. */
void prof_counters_attach(struct prof_image *image);

/* Takes the calling thread's counts out of its storage, which is about to go. */
void prof_counters_fold_thread(void);

/* Drops all counts. */
void prof_counters_fork_child(void);

typedef void prof_counters_visitor(void *context, const struct prof_block *block,
                                   const volatile uint64_t *counters);

/* Visits each copy of each block of a loaded module, unless all its counters are 0. */
void prof_counters_visit(const struct prof_image *image, prof_counters_visitor *visit,
                         void *context);

/* The bytes that counters add to each thread's storage, which glibc takes from its stack. Needs no
 * lock. */
size_t prof_counters_thread_size(void);

#endif
