/* One line of progress on stderr, shown only on a terminal and only once work has taken a while. */
#ifndef PROF_BASE_PROGRESS_H
#define PROF_BASE_PROGRESS_H

#include <stdint.h>

/* Costs a clock reading, so call it per chunk or file rather than per record. */
void progress_show(const char *activity, uint64_t done, uint64_t total);
void progress_clear(void);

#endif
