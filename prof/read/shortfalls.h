/* Finds the nodes that lack some of their calls, by squaring a process's paths with its counts.
 * Probes miss the calls that were inlined or became loops, and a full tree loses their paths. */
#ifndef PROF_READ_SHORTFALLS_H
#define PROF_READ_SHORTFALLS_H

#include "read/reading.h"

/* Call it for each function and mark that the file lists. */
void shortfalls_note_function(struct reading *reading, uint32_t function, int64_t calls);

/* Call it for the paths of all threads, selected or not. */
void shortfalls_note_path(struct reading *reading, uint32_t frame, int64_t calls,
                          bool with_inlined);

/* Marks the nodes' calls as incomplete. */
void shortfalls_finish(struct reading *reading);

#endif
