/* What reports of allocations say about the heap as a whole. */
#ifndef PROF_OUTPUT_HEAP_H
#define PROF_OUTPUT_HEAP_H

#include "analysis/report.h"

#include <stdio.h>

/* What follows a number of bytes, such as "still live". */
const char *heap_unit_words(enum tree_unit unit);

/* Whole lines, for below a title. */
void write_heap_notes(const struct report *report, FILE *out);

/* Members of an object, each after a comma. */
void write_heap_members(const struct report *report, FILE *out);

/* Says what the report lacks, and that it estimates if its format has no room for that. */
void write_heap_remarks(const struct report *report);

#endif
