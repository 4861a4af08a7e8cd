/* Memory that does not come from the program's allocator. It is zeroed, and null is returned when
 * there is none. All of this is async-signal-safe and takes no lock.
 *
 * Crash handlers, such as Redis's, test the machine by writing over all anonymous mappings. Where
 * the system allows, ours are therefore private mappings of /dev/zero, which differ only in name.
 */
#ifndef PROF_BASE_MEMORY_H
#define PROF_BASE_MEMORY_H

#include "arch/machine.h"

/* Whole pages, which cost nothing until they are touched. */
void *prof_map(size_t size);
void prof_unmap(void *memory, size_t size);

/* What is mapped so, in all. */
size_t prof_mapped_size(void);

/* Lasts as long as the process, and shares no cache line with another allocation. */
void *prof_allocate(size_t size);

/* A lasting copy. */
const char *prof_keep_text(const char *text);

/* Zeroes memory from either source, and gives whole pages in it back to the system. */
void prof_wipe(void *memory, size_t size);

void prof_memory_start(void);

/* After mlockall: keeps later mappings out of what the program may lock. */
void prof_memory_stay_unlocked(void);

/* Makes the pages that hold a range such a mapping, with the same contents. No other thread may
 * run. A range that is known to be zero is not read. */
void prof_memory_take_over(void *start, void *end, bool is_zero);

/* While the reserve is open, the lock's holder gets memory from it if the system has none left.
 * Returns whether it was open. Needs the lock. */
bool prof_memory_open_reserve(bool open);

#endif
