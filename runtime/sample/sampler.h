/* What sampling keeps for each thread. */
#ifndef PROF_SAMPLE_SAMPLER_H
#define PROF_SAMPLE_SAMPLER_H

#include "core/thread.h"
#include "sample/clock.h"
#include "sample/pacing.h"
#include "sample/scale.h"
#include "sample/table.h"
#include "stacks/capture.h"

/* What prof_thread.sampler points to, once the record has served a thread. */
struct prof_sampler {
    /* The signal handler's. */
    struct prof_sample_clock clock;
    struct prof_capture capture;
    struct prof_sample_table samples; /* user and kernel time */
    struct prof_pacing pacing;
    uint32_t deep_frame; /* the latest very deep stack */
    int64_t deep_debt;   /* frames that were followed for it, and are yet to be made up for */
    /* As in prof_account, since the last settlement, and whether recording or not. */
    _Atomic uint64_t seen, task_clock_user, timer_user, kernel;

    /* Under the lock. */
    uint64_t exact_mark, charged_mark; /* the running thread's clocks, when last read */
    uint64_t recorded_mark;            /* prof_thread.cpu_time at the last settlement */
    struct prof_account account;
    uint64_t unplaced_time;
};

/* The calling thread's, or null. */
static inline struct prof_sampler *prof_own_sampler(void)
{
    return prof_local.thread ? prof_local.thread->sampler : NULL;
}

#endif
