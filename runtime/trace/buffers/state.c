#include "trace/buffers/state.h"

struct prof_trace_state prof_trace_state;

static struct prof_trace_local *counts(void)
{
    struct prof_trace_local *local = prof_trace_local();
    uint32_t round = PROF_LOAD(prof_trace_state.count_round);
    if (local->count_round != round) {
        local->held = 0;
        local->released = 0;
        local->count_round = round;
    }
    return local;
}

bool prof_trace_is_running(void)
{
    const struct prof_trace_local *local = counts();
    return !PROF_LOAD(prof_trace_state.suspended) &&
           (!local->held || local->held < PROF_LOAD(prof_trace_state.suspend_count)) &&
           local->released >= PROF_LOAD(prof_trace_state.resume_count);
}

void prof_trace_suspend(void)
{
    if (!atomic_exchange(&prof_trace_state.suspended, true))
        prof_trace_state_changed();
}

void prof_trace_resume(void)
{
    if (PROF_LOAD(prof_trace_state.resume_cancels_count))
        PROF_STORE(prof_trace_state.resume_count, 0);
    PROF_STORE(prof_trace_state.suspended, false);
}

void prof_trace_suspend_this(void)
{
    struct prof_trace_local *local = counts();
    if (local->held < UINT32_MAX)
        local->held++;
    PROF_STORE(local->block, NULL);
}

void prof_trace_resume_this(void)
{
    struct prof_trace_local *local = counts();
    if (local->held)
        local->held--;
    else if (local->released < PROF_LOAD(prof_trace_state.resume_count))
        local->released++;
}

void prof_trace_freeze(void)
{
    PROF_STORE(prof_trace_state.frozen, true);
    prof_trace_state_changed();
}
