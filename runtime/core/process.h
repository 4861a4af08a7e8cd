/* What the runtime knows of the process. */
#ifndef PROF_CORE_PROCESS_H
#define PROF_CORE_PROCESS_H

#include "base/options.h"

#include <stdatomic.h>

struct prof_process {
    struct prof_run_options options;
    int id, parent_id;
    const char *name;      /* argv[0] without its directories */
    const char *host;      /* as it was at the start; may be null */
    const char *directory; /* PROFDIR made absolute, or null */
    bool privileged;       /* set-uid or the like: nothing at all may be written */
    bool writes_profile;   /* not so if privileged, or if PROFDIR is empty */
    bool forked;
    uint64_t rank;            /* in an MPI job, plus 1; or 0 */
    uint64_t start_time;      /* on CLOCK_MONOTONIC */
    uint64_t start_real_time; /* since the epoch */
    atomic_bool recording;    /* changes under the lock */
};

extern struct prof_process prof_process __attribute__((visibility("hidden")));

/* As getenv, but null in a privileged program. Only for a feature's `start`. */
const char *prof_process_variable(const char *name);

/* False in a child that the runtime has not taken over. After vfork such a child shares the
 * parent's memory, and must change nothing. */
bool prof_process_is_own(void);

/* Of its run. */
bool prof_process_is_first(void);

/* Nanoseconds since the process started. */
uint64_t prof_process_age(void);

/* For the rest of the core. */

void prof_process_describe(int argc, char **argv, char **environment);
void prof_process_fork_child(void);

#endif
