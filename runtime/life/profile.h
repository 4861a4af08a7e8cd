/* The contents of a profile (abi/profile.h). */
#ifndef PROF_LIFE_PROFILE_H
#define PROF_LIFE_PROFILE_H

#include "abi/profile.h"

/* Why a profile is written. */
struct prof_occasion {
    enum prof_ending ending;
    int signal;
    uint64_t snapshot_number;
    uint64_t revision; /* of the process's own profile, from 1; 0 for a snapshot */
};

/* Returns 0 or a negated errno. Async-signal-safe; needs the lock. */
int prof_write_profile(int descriptor, const struct prof_occasion *occasion);

#endif
