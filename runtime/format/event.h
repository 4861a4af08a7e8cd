/* The line that stands for an event: "12:30:05.000123456    4711 mt.0       > name(1, 2)". */
#ifndef PROF_FORMAT_EVENT_H
#define PROF_FORMAT_EVENT_H

#include "format/printf.h"

enum {
    PROF_LINE_LIMIT = 4096, /* what one write to a pipe keeps whole */
    PROF_LINE_THREAD_WIDTH = 7,
    PROF_LINE_TRACEPOINT_WIDTH = 10,
    PROF_LINE_INDENT_LIMIT = 200,
};

/* What a line shows of a definition. */
struct prof_trace_label {
    enum prof_trace_subject subject;
    uint32_t number;
    const char *component;
    const char *text;
};

/* The time of day in UTC, from nanoseconds since the epoch, and the thread. */
static inline void prof_line_origin(struct prof_line *line, uint64_t time, uint64_t thread)
{
    uint64_t seconds = time / 1000000000;
    prof_line_number(line, seconds / 3600 % 24, 10, 2);
    prof_line_char(line, ':');
    prof_line_number(line, seconds / 60 % 60, 10, 2);
    prof_line_char(line, ':');
    prof_line_number(line, seconds % 60, 10, 2);
    prof_line_char(line, '.');
    prof_line_number(line, time % 1000000000, 10, 9);
    prof_line_char(line, ' ');
    size_t start = line->size;
    prof_line_decimal(line, thread);
    if (line->size - start < PROF_LINE_THREAD_WIDTH)
        prof_line_insert(line, start, ' ', PROF_LINE_THREAD_WIDTH - (line->size - start));
    prof_line_char(line, ' ');
}

static inline void prof_line_value(struct prof_line *line, char letter, uint64_t value)
{
    struct prof_trace_words words = {&value, 1};
    switch (letter) {
    case 'b':
        prof_line_string(line, value ? "true" : "false");
        break;
    case 'i':
        prof_line_format(line, "%d", words);
        break;
    case 'u':
        prof_line_decimal(line, value);
        break;
    case 'p':
        prof_line_format(line, "%p", words);
        break;
    case 'd':
        prof_line_format(line, "%.15g", words);
        break;
    default:
        prof_line_char(line, '?');
    }
}

/* A function's arguments or result. */
static inline void prof_line_values(struct prof_line *line, struct prof_trace_words words)
{
    uint64_t letters = 0;
    uint64_t value;
    prof_take_word(&words, &letters);
    for (; prof_take_word(&words, &value); letters >>= 8) {
        prof_line_value(line, (char)letters, value);
        if (words.count)
            prof_line_string(line, ", ");
    }
}

/* What follows the >, < or -. */
static inline void prof_line_message(struct prof_line *line, const struct prof_trace_label *label,
                                     enum prof_trace_event kind, struct prof_trace_words words)
{
    if (label->subject == PROF_TRACE_TRACEPOINT) {
        prof_line_format(line, label->text, words);
        return;
    }
    prof_line_visible(line, label->text);
    if (kind >= PROF_TRACE_SWITCH_IN)
        prof_line_string(line, prof_trace_opens(kind) ? " [switched in]" : " [switched out]");
    if (!words.count)
        return;
    prof_line_string(line, kind == PROF_TRACE_ENTER ? "(" : " = ");
    prof_line_values(line, words);
    if (kind == PROF_TRACE_ENTER)
        prof_line_char(line, ')');
}

/* A function's entry is tracepoint 0 of its component, and its exit is 1. */
static inline void prof_line_tracepoint(struct prof_line *line,
                                        const struct prof_trace_label *label,
                                        enum prof_trace_event kind)
{
    prof_line_visible(line, label->component);
    prof_line_char(line, '.');
    prof_line_decimal(line, prof_trace_closes(kind) ? 1 : label->number);
}

static inline char prof_trace_sign(enum prof_trace_event kind)
{
    if (prof_trace_opens(kind))
        return '>';
    return prof_trace_closes(kind) ? '<' : '-';
}

/* What lies between the origin and the message. */
static inline void prof_line_lead(struct prof_line *line, const struct prof_trace_label *label,
                                  enum prof_trace_event kind, size_t depth)
{
    size_t start = line->size;
    prof_line_tracepoint(line, label, kind);
    prof_line_pad(line, start, PROF_LINE_TRACEPOINT_WIDTH);
    size_t levels = depth < PROF_LINE_INDENT_LIMIT ? depth : PROF_LINE_INDENT_LIMIT;
    prof_line_pad(line, line->size, 1 + 2 * levels);
    prof_line_char(line, prof_trace_sign(kind));
    prof_line_char(line, ' ');
}

static inline void prof_line_end(struct prof_line *line)
{
    prof_line_terminate(line);
    prof_line_char(line, '\n');
}

#endif
