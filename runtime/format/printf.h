/* Fills a tracepoint's format with an event's words. Neither is trusted.
 *
 * Each `*` and each conversion but %% and %n takes a word: an integer extended to 64 bits, the bits
 * of a double, or errno for %m. A %s takes its length, then its bytes eight to a word. From the
 * first conversion that is not understood, the format stands for itself. */
#ifndef PROF_FORMAT_PRINTF_H
#define PROF_FORMAT_PRINTF_H

#include "abi/trace.h"
#include "format/float.h"

#define PROF_TRACE_NULL_STRING UINT64_MAX
/* Added to the length of a string that was longer. */
#define PROF_TRACE_CUT_STRING (UINT64_C(1) << 16)

enum { PROF_FIELD_ABSENT = -1, PROF_FIELD_STAR = -2, PROF_FIELD_LIMIT = 1024 };

struct prof_conversion {
    bool left, plus, blank, alternate, zeros;
    int width, precision;
    char size; /* 0, H (for hh), h, l (for all of 64 bits) or L */
    char letter;
};

static inline int prof_scan_field(const char **cursor, int absent)
{
    if (**cursor == '*') {
        ++*cursor;
        return PROF_FIELD_STAR;
    }
    int value = **cursor >= '0' && **cursor <= '9' ? 0 : absent;
    for (; **cursor >= '0' && **cursor <= '9'; ++*cursor) {
        value = value * 10 + (**cursor - '0');
        if (value > PROF_FIELD_LIMIT)
            value = PROF_FIELD_LIMIT;
    }
    return value;
}

/* `cursor` is just after a %. Returns where the conversion ends, or null if it is not understood.
 */
static inline const char *prof_scan_conversion(const char *cursor, struct prof_conversion *found)
{
    *found = (struct prof_conversion){.precision = PROF_FIELD_ABSENT};
    for (; prof_among(*cursor, "-+ #0'"); cursor++) {
        found->left |= *cursor == '-';
        found->plus |= *cursor == '+';
        found->blank |= *cursor == ' ';
        found->alternate |= *cursor == '#';
        found->zeros |= *cursor == '0';
    }
    found->width = prof_scan_field(&cursor, 0);
    if (*cursor == '.') {
        cursor++;
        found->precision = prof_scan_field(&cursor, 0);
    }
    for (; prof_among(*cursor, "hlLjztq"); cursor++) {
        if (*cursor == 'h')
            found->size = found->size ? 'H' : 'h';
        else
            found->size = *cursor == 'L' ? 'L' : 'l';
    }
    found->letter = *cursor;
    if (found->size && (*cursor == 's' || *cursor == 'c'))
        found->letter = *cursor == 's' ? 'p' : 'x'; /* wide text would need the program's locale */
    return prof_among(*cursor, "diouxXcspfFeEgGaAmn%") ? cursor + 1 : NULL;
}

static inline bool prof_take_word(struct prof_trace_words *words, uint64_t *word)
{
    if (!words->count)
        return false;
    words->count--;
    *word = *words->next++;
    return true;
}

static inline void prof_line_sign(struct prof_line *line, const struct prof_conversion *how,
                                  uint64_t value)
{
    if (value >> 63)
        prof_line_char(line, '-');
    else if (how->plus || how->blank)
        prof_line_char(line, how->plus ? '+' : ' ');
}

/* This and the next return where zeros would pad the number. */
static inline size_t prof_convert_integer(struct prof_line *line, struct prof_conversion *how,
                                          uint64_t value)
{
    unsigned base = prof_among(how->letter, "xXp") ? 16 : how->letter == 'o' ? 8 : 10;
    if (how->letter == 'd' || how->letter == 'i') {
        prof_line_sign(line, how, value);
        value = value >> 63 ? -value : value;
    }
    if (base == 16 && value && (how->alternate || how->letter == 'p'))
        prof_line_string(line, "0x");
    size_t start = line->size;
    prof_line_number(line, value, base, how->precision < 0 ? 1 : (size_t)how->precision);
    if (base == 8 && how->alternate && (line->size == start || line->data[start] != '0'))
        prof_line_insert(line, start, '0', 1);
    how->zeros &= how->precision < 0;
    return start;
}

static inline size_t prof_convert_float(struct prof_line *line, struct prof_conversion *how,
                                        uint64_t bits)
{
    char style = (char)(how->letter | ('a' - 'A'));
    prof_line_sign(line, how, bits);
    if (bits << 1 >> (PROF_FLOAT_FRACTION_BITS + 1) == PROF_FLOAT_SPECIAL_EXPONENT) {
        prof_line_string(line, bits << (64 - PROF_FLOAT_FRACTION_BITS) ? "nan" : "inf");
        how->zeros = false;
        return line->size;
    }
    if (style == 'a')
        prof_line_string(line, "0x");
    size_t start = line->size;
    if (style == 'a')
        prof_line_hex_float(line, bits, how->precision, how->alternate);
    else
        prof_line_float(line, bits, style, how->precision, how->alternate);
    return start;
}

static inline void prof_convert_string(struct prof_line *line, uint64_t length,
                                       struct prof_trace_words *words)
{
    if (length == PROF_TRACE_NULL_STRING) {
        prof_line_string(line, "(null)");
        return;
    }
    uint64_t word = 0;
    for (size_t i = 0; i < length % PROF_TRACE_CUT_STRING; i++, word >>= 8) {
        if (i % 8 == 0 && !prof_take_word(words, &word))
            break;
        prof_line_visible_char(line, (char)word);
    }
    if (length >= PROF_TRACE_CUT_STRING)
        prof_line_string(line, "...");
}

/* Returns where zeros would pad the value. */
static inline size_t prof_convert_value(struct prof_line *line, struct prof_conversion *how,
                                        uint64_t value, struct prof_trace_words *words)
{
    if (prof_among(how->letter, "fFeEgGaA"))
        return prof_convert_float(line, how, value);
    if (how->letter == 'm')
        prof_line_string(line, "errno ");
    if (how->letter == 's')
        prof_convert_string(line, value, words);
    else if (how->letter == 'c')
        prof_line_visible_char(line, (char)value);
    else if (how->letter == 'p' && !value)
        prof_line_string(line, "(nil)");
    else
        return prof_convert_integer(line, how, value);
    how->zeros = false;
    return line->size;
}

static inline int prof_take_field(struct prof_trace_words *words)
{
    uint64_t word = 0;
    prof_take_word(words, &word);
    int32_t value = (int32_t)word;
    if (value < -PROF_FIELD_LIMIT)
        return -PROF_FIELD_LIMIT;
    return value > PROF_FIELD_LIMIT ? PROF_FIELD_LIMIT : value;
}

static inline void prof_convert(struct prof_line *line, struct prof_conversion how,
                                struct prof_trace_words *words)
{
    if (how.width == PROF_FIELD_STAR)
        how.width = prof_take_field(words);
    if (how.precision == PROF_FIELD_STAR)
        how.precision = prof_take_field(words);
    if (how.letter == '%')
        prof_line_char(line, '%');
    if (how.letter == '%' || how.letter == 'n')
        return;
    uint64_t value;
    if (!prof_take_word(words, &value)) {
        prof_line_char(line, '?');
        return;
    }

    size_t start = line->size;
    size_t digits = prof_convert_value(line, &how, value, words);
    for (size_t i = start; how.letter < 'a' && i < line->size; i++)
        if (line->data[i] >= 'a')
            line->data[i] -= 'a' - 'A';

    size_t width = (size_t)(how.width < 0 ? -how.width : how.width);
    if (how.left || how.width < 0)
        prof_line_pad(line, start, width);
    else if (line->size - start < width)
        prof_line_insert(line, how.zeros ? digits : start, how.zeros ? '0' : ' ',
                         width - (line->size - start));
}

/* A conversion without a word shows as "?". A newline at the format's end is dropped. */
static inline void prof_line_format(struct prof_line *line, const char *format,
                                    struct prof_trace_words words)
{
    bool understood = true;
    while (*format && line->size < line->capacity && !(*format == '\n' && !format[1])) {
        struct prof_conversion how;
        const char *end = NULL;
        if (*format == '%' && understood) {
            end = prof_scan_conversion(format + 1, &how);
            understood = end;
        }
        if (end)
            prof_convert(line, how, &words);
        else
            prof_line_visible_char(line, *format);
        format = end ? end : format + 1;
    }
}

#endif
