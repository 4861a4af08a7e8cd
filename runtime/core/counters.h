/* Turns the counters of all threads into calls per function. All of this is async-signal-safe, and
 * needs the lock unless it says otherwise. */
#ifndef PROF_CORE_COUNTERS_H
#define PROF_CORE_COUNTERS_H

#include "core/image.h"

/* Checks what abi/module.h assumes of libc. Needs no lock. */
void prof_counters_start(void);

void prof_counters_add_module(struct prof_module *module);
void prof_counters_remove_module(struct prof_image *image);

/* Takes a module's counts, and any copy of its counters, out of the thread-local storage that has
 * this thread pointer. */
void prof_counters_fold_storage(struct prof_image *image, char *storage);

/* Gives the calling thread its own copy of the module's DISPLACED counters. */
void prof_counters_attach(struct prof_image *image);

/* Takes the calling thread's counts out of its storage, which is about to go. */
void prof_counters_fold_thread(void);

/* Call just before prof_process.recording changes to this. */
void prof_counters_set_recording(bool recording);

void prof_counters_fork_child(void);

/* Sets image->totals to each function's calls. */
void prof_counters_total(struct prof_image *image);

/* The bytes that counters add to each thread's storage, which glibc takes from its stack. Needs no
 * lock. */
size_t prof_counters_thread_size(void);

#endif
