/* Memory that does not come from the program's allocator. It is zeroed, and null is returned when
 * there is none. All of this is async-signal-safe and takes no lock. */
#ifndef PROF_BASE_MEMORY_H
#define PROF_BASE_MEMORY_H

#include "arch/machine.h"

/* Whole pages, which cost nothing until they are touched. */
void *prof_map(size_t size);
void prof_unmap(void *memory, size_t size);

/* Lasts as long as the process, and shares no cache line with another allocation. */
void *prof_allocate(size_t size);

/* A lasting copy. */
const char *prof_keep_text(const char *text);

/* Zeroes memory from either source, and gives whole pages in it back to the system. */
void prof_wipe(void *memory, size_t size);

#endif
