/* Reconciles the samples with the CPU time that was really used, and writes both what they stand
 * for and what they cannot. All of this is async-signal-safe and needs the lock. */
#ifndef PROF_SAMPLE_LEDGER_H
#define PROF_SAMPLE_LEDGER_H

#include "abi/profile.h"
#include "base/writer.h"
#include "core/thread.h"

/* For a thread that has a sampler: on itself as it starts; and from anywhere, at least as it ends.
 */
void prof_ledger_open_thread(struct prof_thread *thread);
void prof_ledger_read_thread(struct prof_thread *thread);

/* Before a profile is written. `whole`: the samples are to stand for all the time recorded. */
void prof_ledger_settle(bool whole);
void prof_ledger_write(struct prof_writer *writer, enum prof_profile_chunk chunk);

void prof_ledger_forget(void);
void prof_ledger_reset_totals(void);

#endif
