/* The listings of the program's own functions, as page/model/sources.js reads them. */
#ifndef PROF_VIEWER_SOURCE_DATA_H
#define PROF_VIEWER_SOURCE_DATA_H

#include "output/output.h"

/* Gives the number of files whose text it wrote. */
size_t write_page_sources(FILE *out, const struct profile *profile, const struct output *output);

#endif
