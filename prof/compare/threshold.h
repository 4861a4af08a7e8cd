/* --threshold and --calls-threshold: whether a run is worse than its base. */
#ifndef PROF_COMPARE_THRESHOLD_H
#define PROF_COMPARE_THRESHOLD_H

#include "analysis/report.h"

#include <math.h>

/* The growth that is allowed, in percent. */
struct thresholds {
    double amount; /* of time or bytes */
    double calls;
};

#define NO_THRESHOLDS ((struct thresholds){INFINITY, INFINITY})

static inline bool thresholds_are_set(struct thresholds thresholds)
{
    return isfinite(thresholds.amount) || isfinite(thresholds.calls);
}

/* Holds the growth of the view, as narrowed, against what the same view has in the base, and prints
 * what is over its threshold. The report is of a difference whose tree was not spent. */
enum status judge_growth(const struct report *report, struct thresholds thresholds);

#endif
