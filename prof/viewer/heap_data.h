/* The heap as a whole, as page/model/profile.js reads it. */
#ifndef PROF_VIEWER_HEAP_DATA_H
#define PROF_VIEWER_HEAP_DATA_H

#include "model/profile.h"

#include <stdio.h>

void write_page_heap(FILE *out, const struct profile *profile);

#endif
