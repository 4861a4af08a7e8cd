/* Adds the records of abi/profile.h to the model. */
#ifndef PROF_READ_RECORDS_H
#define PROF_READ_RECORDS_H

#include "read/reading.h"

/* NULL for a type of chunk that is to be skipped. */
record_reader *find_record_reader(const struct reading *reading, uint32_t type);

#endif
