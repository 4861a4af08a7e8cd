/* Text in comma-separated values. */
#ifndef PROF_BASE_CSV_H
#define PROF_BASE_CSV_H

#include <stdio.h>

/* Quoted where needed. An apostrophe goes before text that a spreadsheet would run as a formula. */
void csv_write_field(FILE *out, const char *text);

#endif
