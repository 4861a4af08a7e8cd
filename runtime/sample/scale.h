/* Scales samples to the exact CPU time of their thread. Plain arithmetic, in nanoseconds. */
#ifndef PROF_SAMPLE_SCALE_H
#define PROF_SAMPLE_SCALE_H

#include <stdbool.h>

/* What is known of a thread, or of several, over some period. */
struct prof_account {
    double exact;   /* the CPU time */
    double charged; /* by the scheduler's ticks */
    double seen;    /* the part of that for which a signal came in time */
    /* The weights of the samples. */
    double task_clock_user, timer_user, kernel;
};

/* What to multiply the weights by. */
struct prof_scale {
    double task_clock_user, timer_user, kernel;
    double unplaced; /* the time that the samples cannot stand for */
};

void prof_account_add(struct prof_account *sum, const struct prof_account *part);

/* Below this many ticks, scaling would bias a sum of like accounts: one with no sample cannot be
 * scaled up, while the others are scaled down. Such accounts are to be pooled first. */
enum { PROF_TICKS_TO_SCALE = 8 };

/* `tick` is the scheduler's period, and `period` that of the samples. */
struct prof_scale prof_account_scale(const struct prof_account *account, double tick,
                                     double period);

/* Whether the ticks, where they are the main clock, found the thread running far more or less often
 * than chance allows. They have then not met its phases fairly either. */
bool prof_account_is_skewed(const struct prof_account *account, double tick);

#endif
