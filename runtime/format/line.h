/* Builds a line of a trace in a fixed buffer, cutting what does not fit. This directory is shared
 * with prof, so that print= and the reader give the same text. It uses no
 * libc, whose functions a traced program may have replaced. */
#ifndef PROF_FORMAT_LINE_H
#define PROF_FORMAT_LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct prof_line {
    char *data;
    size_t size;
    size_t capacity;
};

static inline bool prof_among(char character, const char *set)
{
    while (*set && *set != character)
        set++;
    return *set;
}

static inline void prof_line_char(struct prof_line *line, char character)
{
    if (line->size < line->capacity)
        line->data[line->size++] = character;
}

static inline void prof_line_string(struct prof_line *line, const char *string)
{
    for (; *string; string++)
        prof_line_char(line, *string);
}

/* Control bytes are escaped, so that an event stays one line and cannot drive a terminal. */
static inline void prof_line_visible_char(struct prof_line *line, char character)
{
    unsigned char byte = (unsigned char)character;
    if ((byte >= ' ' && byte != 0x7f) || byte == '\t') {
        prof_line_char(line, character);
    } else if (byte == '\n') {
        prof_line_string(line, "\\n");
    } else {
        prof_line_string(line, "\\x");
        prof_line_char(line, "0123456789abcdef"[byte >> 4]);
        prof_line_char(line, "0123456789abcdef"[byte & 15]);
    }
}

static inline void prof_line_visible(struct prof_line *line, const char *string)
{
    for (; *string && line->size < line->capacity; string++)
        prof_line_visible_char(line, *string);
}

static inline void prof_line_insert(struct prof_line *line, size_t at, char filler, size_t count)
{
    if (count > line->capacity - at)
        count = line->capacity - at;
    size_t moved = line->size - at;
    if (moved > line->capacity - at - count)
        moved = line->capacity - at - count;
    for (size_t i = moved; i--;)
        line->data[at + count + i] = line->data[at + i];
    for (size_t i = 0; i < count; i++)
        line->data[at + i] = filler;
    line->size = at + count + moved;
}

/* Appends blanks until what began at `start` is `width` wide. */
static inline void prof_line_pad(struct prof_line *line, size_t start, size_t width)
{
    if (line->size - start < width)
        prof_line_insert(line, line->size, ' ', width - (line->size - start));
}

/* Writes at least `least` digits, so 0 may give none. */
static inline void prof_line_number(struct prof_line *line, uint64_t value, unsigned base,
                                    size_t least)
{
    char digits[22];
    size_t count = 0;
    for (; value; value /= base)
        digits[count++] = "0123456789abcdef"[value % base];
    for (; least > count; least--)
        prof_line_char(line, '0');
    while (count)
        prof_line_char(line, digits[--count]);
}

static inline void prof_line_decimal(struct prof_line *line, uint64_t value)
{
    prof_line_number(line, value, 10, 1);
}

/* Ends the text with a null byte, cutting its last byte if need be. */
static inline const char *prof_line_terminate(struct prof_line *line)
{
    if (line->size >= line->capacity)
        line->size = line->capacity - 1;
    line->data[line->size] = '\0';
    return line->data;
}

#endif
