/* JSON scalars. Callers write the punctuation themselves, so that a tree of millions of nodes or
 * levels streams, and is never held as a document. */
#ifndef PROF_BASE_JSON_H
#define PROF_BASE_JSON_H

#include <stdint.h>
#include <stdio.h>

/* With its quotes. Any bytes give valid JSON, and "/" is escaped so that "</script>" is inert. */
void json_write_string(FILE *out, const char *text);

/* Exactly, with nine decimals. */
void json_write_seconds(FILE *out, int64_t nanoseconds);

#endif
