#include "analysis/noise.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* The 99th percentile of the normal distribution, in standard deviations. */
static const double DEVIATIONS = 2.33;

static double sampling_period(const struct profile *profile)
{
    double time = 0;
    double samples = 0;
    for (size_t i = 0; i < profile->processes.count; i++) {
        time += (double)profile->processes.items[i].sampled_time;
        samples += (double)profile->processes.items[i].samples;
    }
    uint64_t rate = profile->processes.items[0].rate;
    if (samples > 0)
        return time / samples;
    return rate ? NANOSECONDS_PER_SECOND / (double)rate : 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is joined to other strings. */
/* clang-format off */
#define VARIANTS(mode) \
    {{mode, mode " with PROFTRACE"}, \
     {mode " on the wall clock", mode " on the wall clock with PROFTRACE"}}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

const char *recording_mode(const struct profile *profile)
{
    enum { PLAIN, TREE, HEAP, TREE_AND_HEAP, ALLOC };
    static const char *const modes[][2][2] = {
        [PLAIN] = VARIANTS("a plain run"),    [TREE] = VARIANTS("PROFOPTS=tree"),
        [HEAP] = VARIANTS("PROFOPTS=heap"),   [TREE_AND_HEAP] = VARIANTS("PROFOPTS=tree,heap"),
        [ALLOC] = VARIANTS("PROFOPTS=alloc"),
    };
    const struct process *first = &profile->processes.items[0];
    bool is_wall = first->clock == PROF_CLOCK_WALL && profile->selection.part != PART_CPU;
    if (is_wall && !first->rate)
        return "a trace";
    int mode = profile->recorded & PROF_RECORDED_TREE ? TREE : PLAIN;
    if (profile->recorded & PROF_RECORDED_ALLOCATIONS)
        mode = first->heap.sample_interval ? mode + HEAP : ALLOC;
    return modes[mode][is_wall][(profile->recorded & PROF_RECORDED_TRACED) != 0];
}

struct noise noise_of(const struct profile *difference)
{
    const struct profile *base = difference->base;
    return (struct noise){
        .now = {sampling_period(difference), (double)(base->total_time + difference->total_time)},
        .before = {sampling_period(base), (double)base->total_time},
        .comparable = strcmp(recording_mode(difference), recording_mode(base)) == 0,
    };
}

/* A run's total is measured, and its samples only divide that up, so a part's are binomial. One
 * more sample may be gained or lost at the ends. */
static double variance(struct side side, double time)
{
    double share = side.total > 0 ? fmin(1, time / side.total) : 0;
    return side.period * (fmax(0, time) * (1 - share) + side.period);
}

int64_t noise_bound(const struct noise *noise, int64_t before, int64_t change)
{
    double sum = variance(noise->before, (double)before) +
                 variance(noise->now, (double)before + (double)change);
    return llround(DEVIATIONS * sqrt(sum));
}

bool is_beyond_noise(const struct noise *noise, struct weight change)
{
    return noise->comparable &&
           magnitude(change.amount) > (uint64_t)noise_bound(noise, change.base, change.amount);
}
