/* The records of a profile that describe the heap. */
#ifndef PROF_READ_HEAP_RECORDS_H
#define PROF_READ_HEAP_RECORDS_H

#include "read/reading.h"

record_reader read_allocation, read_heap, read_heap_size;

#endif
