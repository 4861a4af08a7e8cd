/* Untrusted text made safe to show. Bytes that could steer a terminal or are not UTF-8 become
 * \xNN. */
#ifndef PROF_BASE_TEXT_H
#define PROF_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 character at the start of a string, or 0 if there is none. */
size_t character_size(const char *text);

void write_printable(FILE *out, const char *text);

/* What write_printable would write. The caller frees it. */
char *printable(const char *text);

/* Keeps control characters, for formats with their own way to quote them. The caller frees it. */
char *valid_utf8(const char *text);

/* Two digits a byte. The caller frees it. */
char *hexadecimal(const unsigned char *bytes, size_t size);

bool starts_with(const char *text, const char *prefix);

/* To the end of `from`. */
bool copy_stream(FILE *from, FILE *to);

/* Collects what is written to a stream, and must stay in place meanwhile. */
struct text_builder {
    FILE *stream;
    char *text;
    size_t size;
};

FILE *text_start(struct text_builder *builder);
/* What was written, up to the stream's position. The caller frees it. */
char *text_finish(struct text_builder *builder);

/* What follows the last slash. */
const char *base_name(const char *path);

/* What precedes the last slash, or ".". The caller frees it. */
char *directory_name(const char *path);

#endif
