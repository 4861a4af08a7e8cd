/* Reads a process's call sites, and squares them with its functions' counts. */
#ifndef PROF_READ_CALL_SITES_H
#define PROF_READ_CALL_SITES_H

#include "read/reading.h"

/* Call it for each function and mark that the file lists. */
void call_sites_note_function(struct reading *reading, uint32_t module, uint32_t function,
                              int64_t calls);

record_reader read_call_site;

/* Adds the sites to the profile and to its lines, with one from <indirect> for the rest of each
 * count. */
void call_sites_finish(struct reading *reading);

#endif
