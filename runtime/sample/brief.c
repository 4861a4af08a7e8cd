#include "sample/brief.h"

#include "arch/system.h"

/* A sample stands for one tick. The second makes up for times when there was less to hand out. */
enum { TICKS_PER_SHARE = 2 };

static uint64_t unclaimed_time;

static uint64_t scheduler_tick(void)
{
    struct timespec tick = {0};
    PROF_SYSTEM(clock_getres, CLOCK_MONOTONIC_COARSE, &tick);
    return (uint64_t)tick.tv_nsec;
}

void prof_brief_note(struct prof_brief_life *life, const struct prof_sample_key *place,
                     uint64_t time)
{
    if (!life->has_place)
        life->place = *place;
    life->has_place = true;
    life->sampled_time += time;
}

uint64_t prof_brief_settle(const struct prof_brief_life *life)
{
    static uint64_t tick;
    if (!tick)
        tick = scheduler_tick();
    uint64_t used = prof_read_clock(CLOCK_THREAD_CPUTIME_ID);
    if (used >= tick || used <= life->sampled_time)
        return 0;
    unclaimed_time += used - life->sampled_time;
    if (!life->has_place)
        return 0;
    uint64_t limit = TICKS_PER_SHARE * tick;
    uint64_t share = unclaimed_time < limit ? unclaimed_time : limit;
    unclaimed_time -= share;
    return share;
}

void prof_brief_forget(void)
{
    unclaimed_time = 0;
}
