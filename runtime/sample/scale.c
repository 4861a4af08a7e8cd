#include "sample/scale.h"

/* A thread that sleeps often can miss most ticks. Past this, those that it met say too little. */
#define LARGEST_TICK_FACTOR 4.0

/* The task clock is nearly exact, so a gap is first put down to the coarser samples of the kernel.
 */
#define KERNEL_SLACK 0.5
#define USER_SLACK 0.25

void prof_account_add(struct prof_account *sum, const struct prof_account *part)
{
    sum->exact += part->exact;
    sum->charged += part->charged;
    sum->seen += part->seen;
    sum->task_clock_user += part->task_clock_user;
    sum->timer_user += part->timer_user;
    sum->kernel += part->kernel;
}

/* Closes as much of the gap as the slack of an estimate allows, and returns the factor for it. */
static double absorb(double *gap, double estimate, double slack)
{
    if (estimate <= 0)
        return 1;
    double change = *gap / estimate;
    if (change > slack)
        change = slack;
    if (change < -slack)
        change = -slack;
    *gap -= change * estimate;
    return 1 + change;
}

struct prof_scale prof_account_scale(const struct prof_account *account, double tick, double period)
{
    double ticks = 1;
    double slack = 0;
    if (account->exact >= PROF_TICKS_TO_SCALE * tick) {
        slack = 1;
        ticks = account->exact < account->charged * LARGEST_TICK_FACTOR
                    ? account->exact / account->charged
                    : LARGEST_TICK_FACTOR;
    }
    double missed =
        account->charged > account->seen ? (account->charged - account->seen) * ticks : 0;
    double user = account->task_clock_user + account->timer_user * ticks;
    double kernel = account->kernel * ticks;
    double gap = account->exact - missed - user - kernel;
    double kernel_factor = absorb(&gap, kernel, slack * KERNEL_SLACK);
    double user_factor = absorb(&gap, user, slack * USER_SLACK);
    /* No time is invented, however few and heavy the samples are. */
    if (slack > 0 && gap < 0) {
        double shrink = account->exact / (account->exact - gap);
        user_factor *= shrink;
        kernel_factor *= shrink;
        missed *= shrink;
    }
    double noise = 2 * (tick + period);
    return (struct prof_scale){.task_clock_user = user_factor,
                               .timer_user = user_factor * ticks,
                               .kernel = kernel_factor * ticks,
                               .unplaced = missed + (gap > noise ? gap : 0)};
}

bool prof_account_is_skewed(const struct prof_account *account, double tick)
{
    const double deviations = 3, least_ratio = 1.5;
    double expected = account->exact / tick;
    double found = account->charged / tick;
    return account->task_clock_user <= account->timer_user && expected >= PROF_TICKS_TO_SCALE &&
           (found > expected * least_ratio || expected > found * least_ratio) &&
           (found - expected) * (found - expected) > deviations * deviations * expected;
}
