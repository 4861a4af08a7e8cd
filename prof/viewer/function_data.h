/* The functions in the page's data, as page/model/profile.js reads them. */
#ifndef PROF_VIEWER_FUNCTION_DATA_H
#define PROF_VIEWER_FUNCTION_DATA_H

#include "model/profile.h"

#include <stdio.h>

/* A list in which each stands at its number. */
void write_page_functions(FILE *out, struct profile *profile);

#endif
