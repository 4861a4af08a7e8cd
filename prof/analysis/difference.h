/* One profile less another, matched by name. */
#ifndef PROF_ANALYSIS_DIFFERENCE_H
#define PROF_ANALYSIS_DIFFERENCE_H

#include "model/profile.h"

/* Changes `profile` into the difference; branches of the tree in which nothing changed are dropped.
 * The base must outlive it. */
void subtract_profile(struct profile *profile, struct profile *base);

#endif
