/* The functions in the page's data, as page/model/profile.js reads them. */
#ifndef PROF_VIEWER_FUNCTION_DATA_H
#define PROF_VIEWER_FUNCTION_DATA_H

#include "model/profile.h"

#include <stdio.h>

/* Writes the fields "groupings" and "functions". It adds the groups to the profile's functions. */
void write_page_functions(FILE *out, struct profile *profile);

#endif
