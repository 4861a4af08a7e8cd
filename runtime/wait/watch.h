/* Accounts for the time in which a thread does not run.
 *
 * How long that is, and how much of it went on waiting for a processor, the kernel knows exactly.
 * Visits tell where the rest was spent: half of the time between two goes to the place of each. All
 * of this needs the lock. */
#ifndef PROF_WAIT_WATCH_H
#define PROF_WAIT_WATCH_H

#include "wait/sighting.h"

/* What prof_thread.watch points to, once the thread has been watched. */
struct prof_watch {
    struct prof_lookout lookout;
    _Atomic uint32_t latest_frame; /* at which it was seen, running or blocked */

    /* As of the latest visit. */
    uint64_t time;
    uint64_t steady_since; /* it has neither blocked nor woken from then on */
    uint64_t changes;
    struct prof_sighting sighting;
    struct prof_sample_key holder; /* of the mutex that it waited for, or all zero */
    struct prof_queueing queueing;
    bool knows_queueing;
    uint64_t queued_ahead; /* has been counted, though the kernel's figure does not have it yet */
    uint64_t queued_left;  /* too little yet for an entry in the table */

    /* The first part of each time is certain, and the second estimated. */
    struct prof_sample_table waits;
    struct prof_sample_table queued; /* exact, and so never scaled */
    uint64_t pending[PROF_TIME_PARTS];
    int64_t blocked; /* exactly, since the last settlement */
    uint64_t hidden_time, unplaced_time;
};

/* From now on. `is_new`: the thread has only just been created. Returns false without memory. */
bool prof_watch_begin(struct prof_thread *thread, bool is_new);

/* Only for the watching thread. `period` is that of the samples. */
void prof_watch_visit(struct prof_thread *thread, uint64_t period, bool thorough);

/* Brings the account up to date without a look at the thread, so any thread may call it. `counts`:
 * the time since the latest visit was being recorded. */
void prof_watch_catch_up(struct prof_thread *thread, bool counts);

/* Scales the estimates to the exact total. */
void prof_watch_settle(struct prof_watch *watch);

#endif
