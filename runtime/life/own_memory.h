/* Makes the memory that the runtime starts with like that of base/memory.h, so that a crash handler
 * which writes over anonymous mappings leaves it alone. */
#ifndef PROF_LIFE_OWN_MEMORY_H
#define PROF_LIFE_OWN_MEMORY_H

/* Their start and end, which each form of the runtime finds in its own way. */
extern char *const prof_zeroed_variables[2];

/* Call it before anything is stored in those. */
void prof_take_over_memory(void);

#endif
