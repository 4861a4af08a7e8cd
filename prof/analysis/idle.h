/* Under clock=wall each thread weighs as much as any other, so a pool that waits for work would
 * head every report. Its time is flagged, for text to list it last. No figure changes. */
#ifndef PROF_ANALYSIS_IDLE_H
#define PROF_ANALYSIS_IDLE_H

#include "model/profile.h"

/* Sets weight.idle throughout profile.tree. A node of the first level is idle if it hardly ever ran
 * or was held up, while another did. */
void flag_idle_threads(struct profile *profile);

static inline bool weight_is_idle(struct weight weight)
{
    return weight.idle > 0 && weight.amount - weight.idle <= weight.amount / 10;
}

#endif
