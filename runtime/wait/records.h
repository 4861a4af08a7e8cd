/* Writes the waits that have been settled. Async-signal-safe, and it needs the lock. */
#ifndef PROF_WAIT_RECORDS_H
#define PROF_WAIT_RECORDS_H

#include "abi/profile.h"
#include "base/writer.h"

void prof_waits_write(struct prof_writer *writer, enum prof_profile_chunk chunk);

#endif
