/* --fold, --own-code and --group: steps that move weight between functions, and lose none. */
#ifndef PROF_ANALYSIS_RESHAPE_H
#define PROF_ANALYSIS_RESHAPE_H

#include "analysis/report.h"

/* Applies the step to report->tree, which must be neither collapsed nor inverted, and to
 * report->shown_as. */
bool reshape(struct report *report, const struct step *step, struct error *error);

/* The same, given for each function the one that takes its place, or 0 to fold it. */
void reshape_by_map(struct report *report, const uint32_t *map);

#endif
