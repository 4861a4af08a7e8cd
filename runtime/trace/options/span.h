/* Stretches of the text of options. */
#ifndef PROF_TRACE_OPTIONS_SPAN_H
#define PROF_TRACE_OPTIONS_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct prof_span {
    const char *start;
    const char *end;
};

static inline size_t prof_span_size(struct prof_span span)
{
    return (size_t)(span.end - span.start);
}

static inline bool prof_span_is_empty(struct prof_span span)
{
    return span.start == span.end;
}

struct prof_span prof_span_of(const char *text);
struct prof_span prof_span_trim(struct prof_span span);

/* These two ignore letter case. The second also removes the prefix, and the blanks after it. */
bool prof_span_is(struct prof_span span, const char *word);
bool prof_span_skip(struct prof_span *span, const char *prefix);

/* Splits at the first `separator`, and trims both sides. Without one, all of it is `before`. */
bool prof_span_split(struct prof_span span, char separator, struct prof_span *before,
                     struct prof_span *after);

bool prof_span_is_balanced(struct prof_span span);

/* Removes braces that surround all of the span, and tells whether there were any. */
bool prof_span_unbrace(struct prof_span *span);

/* Takes what precedes the next comma outside braces, trimmed; it is empty once the list is. */
struct prof_span prof_span_take(struct prof_span *list);

/* These fail unless all of the span is used and the value fits. */
bool prof_span_number(struct prof_span span, uint64_t *number);
bool prof_span_bytes(struct prof_span span, uint64_t *bytes);
/* A number without a unit is in `plain_unit` nanoseconds, or a mistake if that is 0. */
bool prof_span_duration(struct prof_span span, uint64_t plain_unit, uint64_t *nanoseconds);

#endif
