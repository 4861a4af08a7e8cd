/* The frames of a profile, and the records that refer to them. */
#ifndef PROF_READ_STACK_RECORDS_H
#define PROF_READ_STACK_RECORDS_H

#include "read/reading.h"

record_reader read_frame, read_stack, read_path;

#endif
