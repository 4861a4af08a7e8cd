#include "trace/options/span.h"

#include "base/text.h"

struct unit {
    const char *name;
    uint64_t size;
};

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

struct prof_span prof_span_of(const char *text)
{
    return (struct prof_span){text, text + prof_length(text)};
}

struct prof_span prof_span_trim(struct prof_span span)
{
    while (span.start < span.end && is_blank(*span.start))
        span.start++;
    while (span.start < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool prof_span_skip(struct prof_span *span, const char *prefix)
{
    const char *cursor = span->start;
    for (; *prefix; prefix++, cursor++)
        if (cursor == span->end || lower(*cursor) != lower(*prefix))
            return false;
    *span = prof_span_trim((struct prof_span){cursor, span->end});
    return true;
}

bool prof_span_is(struct prof_span span, const char *word)
{
    return prof_span_skip(&span, word) && prof_span_is_empty(span);
}

bool prof_span_split(struct prof_span span, char separator, struct prof_span *before,
                     struct prof_span *after)
{
    const char *cursor = span.start;
    while (cursor < span.end && *cursor != separator)
        cursor++;
    bool found = cursor < span.end;
    *before = prof_span_trim((struct prof_span){span.start, cursor});
    *after = prof_span_trim((struct prof_span){cursor + found, span.end});
    return found;
}

bool prof_span_is_balanced(struct prof_span span)
{
    long depth = 0;
    for (const char *cursor = span.start; cursor < span.end && depth >= 0; cursor++)
        depth += (*cursor == '{') - (*cursor == '}');
    return depth == 0;
}

bool prof_span_unbrace(struct prof_span *span)
{
    if (prof_span_size(*span) < 2 || *span->start != '{' || span->end[-1] != '}')
        return false;
    struct prof_span inner = {span->start + 1, span->end - 1};
    if (!prof_span_is_balanced(inner))
        return false;
    *span = prof_span_trim(inner);
    return true;
}

struct prof_span prof_span_take(struct prof_span *list)
{
    const char *cursor = list->start;
    for (long depth = 0; cursor < list->end && (*cursor != ',' || depth > 0); cursor++)
        depth += (*cursor == '{') - (*cursor == '}');
    struct prof_span item = prof_span_trim((struct prof_span){list->start, cursor});
    *list = prof_span_trim((struct prof_span){cursor + (cursor < list->end), list->end});
    return item;
}

static struct prof_span take_digits(struct prof_span *span)
{
    struct prof_span digits = {span->start, span->start};
    while (digits.end < span->end && is_digit(*digits.end))
        digits.end++;
    span->start = digits.end;
    return digits;
}

bool prof_span_number(struct prof_span span, uint64_t *number)
{
    *number = 0;
    for (const char *cursor = span.start; cursor < span.end; cursor++)
        if (!is_digit(*cursor) || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *cursor - '0', number))
            return false;
    return !prof_span_is_empty(span);
}

/* A number, perhaps with decimals, and one of the units, whose list ends with a size of 0. */
static bool parse_quantity(struct prof_span span, const struct unit *unit, uint64_t *value)
{
    struct prof_span whole = take_digits(&span);
    struct prof_span decimals = prof_span_skip(&span, ".") ? take_digits(&span) : prof_span_of("");
    while (unit->size && !prof_span_is(prof_span_trim(span), unit->name))
        unit++;
    if (!unit->size || !prof_span_number(whole, value) ||
        __builtin_mul_overflow(*value, unit->size, value))
        return false;
    uint64_t fraction = 0;
    for (const char *digit = decimals.end; digit > decimals.start; digit--)
        fraction = (fraction + (uint64_t)(digit[-1] - '0') * unit->size) / 10;
    return !__builtin_add_overflow(*value, fraction, value);
}

bool prof_span_bytes(struct prof_span span, uint64_t *bytes)
{
    static const struct unit units[] = {{"", 1},         {"k", 1 << 10},  {"kb", 1 << 10},
                                        {"m", 1 << 20},  {"mb", 1 << 20}, {"g", 1 << 30},
                                        {"gb", 1 << 30}, {NULL, 0}};
    return parse_quantity(span, units, bytes);
}

bool prof_span_duration(struct prof_span span, uint64_t plain_unit, uint64_t *nanoseconds)
{
    static const struct unit units[] = {
        {"ns", 1}, {"us", 1000}, {"ms", 1000000}, {"s", 1000000000}, {NULL, 0}};
    const struct unit plain[] = {{"", plain_unit}, {NULL, 0}};
    return parse_quantity(span, units, nanoseconds) || parse_quantity(span, plain, nanoseconds);
}
