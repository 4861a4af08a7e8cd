/* What sampling keeps for each thread. */
#ifndef PROF_SAMPLE_SAMPLER_H
#define PROF_SAMPLE_SAMPLER_H

#include "core/thread.h"
#include "sample/brief.h"
#include "sample/clock.h"
#include "sample/table.h"

/* What prof_thread.sampler points to, once the record has served a thread. */
struct prof_sampler {
    struct prof_sample_clock clock;
    struct prof_sample_table samples;
    struct prof_brief_life brief_life;
};

/* The calling thread's, or null. */
static inline struct prof_sampler *prof_own_sampler(void)
{
    return prof_local.thread ? prof_local.thread->sampler : NULL;
}

#endif
