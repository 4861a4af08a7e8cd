/* What the page is given, as page/model/profile.js reads it. */
#ifndef PROF_VIEWER_DATA_H
#define PROF_VIEWER_DATA_H

#include "output/output.h"

/* Gives JSON, which the caller frees. The report is what the page opens with; its profile was
 * loaded by thread. `loaded_at` is the server's time for it, or 0 if the page is a file. A file
 * may be passed on, so it says on stderr if one holds source code. */
char *page_data(const struct report *report, const struct output *output, int64_t loaded_at);

#endif
