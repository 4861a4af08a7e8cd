/* The view that the page opens with, as page/shell/opening.js reads it. */
#ifndef PROF_VIEWER_OPENING_H
#define PROF_VIEWER_OPENING_H

#include "analysis/report.h"

#include <stdio.h>

void write_page_opening(FILE *out, const struct report *report);

#endif
