/* Makes locks of the words that threads were blocked on. The stacks tell the kind of each, and the
 * symbols its name. */
#ifndef PROF_READ_FUTEXES_H
#define PROF_READ_FUTEXES_H

#include "read/reading.h"

record_reader read_futex;

/* After the last record, and before the stacks are finished. */
void add_locks(struct reading *reading);

#endif
