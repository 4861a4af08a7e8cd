/* How much of a change in time sampling alone explains. */
#ifndef PROF_ANALYSIS_NOISE_H
#define PROF_ANALYSIS_NOISE_H

#include "model/profile.h"

/* What is known of the two sides of a difference. */
struct noise {
    struct side {
        double period; /* the time that a sample stands for; 0 if times were measured */
        double total;
    } now, before;
    /* Whether both were recorded alike. If not, what recording cost is part of every change. */
    bool comparable;
};

struct noise noise_of(const struct profile *difference);

/* Sampling alone makes a time of `before` grow by more in one pair of runs out of a hundred. */
int64_t noise_bound(const struct noise *noise, int64_t before, int64_t change);

bool is_beyond_noise(const struct noise *noise, struct weight change);

/* How the profile was recorded, as far as that changes its times: "PROFOPTS=tree". */
const char *recording_mode(const struct profile *profile);

#endif
