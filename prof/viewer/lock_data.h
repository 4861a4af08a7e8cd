/* The locks that threads waited for, as page/model/profile.js reads them. */
#ifndef PROF_VIEWER_LOCK_DATA_H
#define PROF_VIEWER_LOCK_DATA_H

#include "analysis/report.h"

#include <stdio.h>

void write_page_locks(FILE *out, const struct report *report);

#endif
