/* The view that the page opens with, as page/shell/opening.js reads it. */
#ifndef PROF_VIEWER_OPENING_H
#define PROF_VIEWER_OPENING_H

#include "analysis/report.h"

#include <stdio.h>

/* Whether the function is one that --by-thread puts on the first level of the tree. */
bool stands_for_thread(const struct function *function);

/* The profile must have been loaded by thread. Fails as report_build does. */
bool write_page_opening(FILE *out, struct profile *profile, const struct query *query,
                        struct error *error);

#endif
