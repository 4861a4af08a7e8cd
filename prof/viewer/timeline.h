/* The calls of a trace, as page/model/timeline.js reads them. */
#ifndef PROF_VIEWER_TIMELINE_H
#define PROF_VIEWER_TIMELINE_H

#include "model/timeline.h"

#include <stdio.h>

/* Writes null if there are no calls. */
void timeline_write(const struct timeline *timeline, FILE *out);

#endif
