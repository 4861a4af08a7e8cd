/* By how much the program's private memory has grown, which shows what the recorded blocks miss.
 * Both functions need the lock. */
#ifndef PROF_HEAP_GROWTH_H
#define PROF_HEAP_GROWTH_H

#include <stdint.h>

void prof_growth_start(void);

/* The most since then, in bytes; it errs on the low side. 0 if it is not known. */
uint64_t prof_growth(void);

#endif
