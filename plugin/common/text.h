/* Building strings, and assembly in particular. */
#ifndef PROF_PLUGIN_TEXT_H
#define PROF_PLUGIN_TEXT_H

#include <stdio.h>

/* The caller frees the result. */
__attribute__((format(printf, 1, 2))) char *prof_format(const char *format, ...);

/* Writes an .asciz line for any string. */
void prof_write_string(FILE *out, const char *string);

#endif
