/* What processes did between two snapshots. */
#ifndef PROF_ANALYSIS_INTERVAL_H
#define PROF_ANALYSIS_INTERVAL_H

#include "model/profile.h"

/* How many of the processes in `earlier` are in `profile` at a later time. */
size_t count_continued(const struct profile *profile, const struct profile *earlier);

/* Takes away what had happened by the time of the earlier snapshots, and leaves a profile of its
 * own, not a difference. A process that has none stays whole, and is named in a warning. */
void keep_interval(struct profile *profile, struct profile *earlier);

#endif
