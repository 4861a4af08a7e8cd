/* Adds the counters up to the calls of each function and call site, by the terms of abi/tables.h.
 * All of this is async-signal-safe, and needs the lock. */
#ifndef PROF_CORE_TALLIES_H
#define PROF_CORE_TALLIES_H

#include "core/image.h"

struct prof_tally {
    uint64_t calls;
    uint64_t pending; /* if not 0, a loop has yet to add its calls */
};

/* Also sets the image's tables. Returns false if memory ran out. */
bool prof_tallies_add_module(struct prof_image *image, const struct prof_module *module);

/* Keeps what the counters say, and a copy of the tables, as the module is about to go. Returns
 * false if there was no memory for the copy, and the image is then left without tables. */
bool prof_tallies_remove_module(struct prof_image *image);

/* Call just before prof_process.recording changes to this. */
void prof_tallies_set_recording(bool recording);

/* Drops all counts. */
void prof_tallies_fork_child(void);

/* Sets image->totals: a tally for each function, and then for each call site. */
void prof_tallies_total(struct prof_image *image);

#endif
