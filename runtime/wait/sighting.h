/* Finds out where another thread is waiting. Only for the watching thread, under the lock. */
#ifndef PROF_WAIT_SIGHTING_H
#define PROF_WAIT_SIGHTING_H

#include "core/thread.h"
#include "sample/table.h"
#include "wait/task.h"

struct prof_sighting {
    enum prof_activity activity;
    uint64_t cpu_time;
    /* Of a thread that is blocked. */
    bool is_wanted;               /* by monitor() */
    struct prof_sample_key place; /* the subject is a futex or PROF_SUBJECT_BLOCKED */
    uintptr_t mutex;              /* what may be one, or 0 */
};

/* All zero at first. */
struct prof_lookout {
    struct prof_task task;
    struct prof_sighting latest; /* which holds while the thread's CPU clock stands still */
};

/* `thorough`: a thread that has been woken but has not run yet is to be told from one that is still
 * blocked. The sighting's CPU time is 0 if the thread is gone. */
struct prof_sighting prof_sight(struct prof_lookout *lookout, int thread, bool thorough);

#endif
