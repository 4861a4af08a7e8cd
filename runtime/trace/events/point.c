#include "trace/events/point.h"

#include "trace/events/trigger.h"

#include <errno.h>

enum { STRING_LIMIT = 512 };

/* What happens in every run is above level 1, so that the flight recorder needs no buffer for it.
 */
static const struct {
    const char *group;
    const char *format;
    uint32_t level;
} runtime_models[PROF_POINT_COUNT] = {
    [PROF_POINT_THREAD_START] = {"thread", "thread started", 2},
    [PROF_POINT_THREAD_END] = {"thread", "thread ended", 2},
    [PROF_POINT_FORK] = {"process", "fork", 2},
    [PROF_POINT_CHILD] = {"process", "forked from process %d", 2},
    [PROF_POINT_EXEC] = {"process", "exec", 2},
    [PROF_POINT_LOAD] = {"module", "loaded %s at %p", 2},
    [PROF_POINT_UNLOAD] = {"module", "unloaded %s", 2},
    [PROF_POINT_SIGNAL] = {"signal", "fatal signal %d (%s), address %p, code at %s+%#lx%s", 0},
    [PROF_POINT_EXCEPTION] = {"exception", "uncaught exception of type %s", 0},
    [PROF_POINT_FRAME] = {"stack", "#%u %s at %s:%u", 2},
};

static struct {
    struct prof_definition definition;
    struct prof_argument arguments[PROF_TRACE_VALUE_LIMIT + 1];
} runtime_points[PROF_POINT_COUNT];

void prof_runtime_points_define(void)
{
    for (uint32_t i = 0; i < PROF_POINT_COUNT; i++) {
        struct prof_definition *point = &runtime_points[i].definition;
        point->label =
            (struct prof_trace_label){PROF_TRACE_TRACEPOINT, i, "rt", runtime_models[i].format};
        point->group = runtime_models[i].group;
        point->level = runtime_models[i].level;
        point->linkage = point->library = "";
        point->file = "profpass";
        point->arguments = runtime_points[i].arguments;
        prof_define_lasting(point);
    }
}

static uint64_t take_integer(struct prof_argument argument, va_list *arguments)
{
    if (argument.size == 'l' || argument.size == 'L')
        return va_arg(*arguments, uint64_t);
    int unused_bits = argument.size == 'H' ? 56 : argument.size == 'h' ? 48 : 32;
    uint64_t shifted = (uint64_t)va_arg(*arguments, unsigned) << unused_bits;
    if (prof_among(argument.letter, "di*"))
        return (uint64_t)((int64_t)shifted >> unused_bits);
    return shifted >> unused_bits;
}

static uint64_t take_float(struct prof_argument argument, va_list *arguments)
{
    union {
        double value;
        uint64_t bits;
    } number;
    if (argument.size == 'L')
        number.value = (double)va_arg(*arguments, long double);
    else
        number.value = va_arg(*arguments, double);
    return number.bits;
}

/* With a precision the string need not end, so no byte past that is read. Returns the words used.
 */
static size_t put_string(uint64_t *words, size_t room, const char *text, size_t precision)
{
    if (!text) {
        words[0] = PROF_TRACE_NULL_STRING;
        return 1;
    }
    size_t limit = 8 * (room - 1) < STRING_LIMIT ? 8 * (room - 1) : STRING_LIMIT;
    size_t length = 0;
    for (; length < limit && length < precision && text[length]; length++) {
        uint64_t *word = &words[1 + length / 8];
        *word = (length % 8 ? *word : 0) | (uint64_t)(unsigned char)text[length] << length % 8 * 8;
    }
    words[0] = length + (length < precision && text[length] ? PROF_TRACE_CUT_STRING : 0);
    return 1 + (length + 7) / 8;
}

static size_t capture(const struct prof_argument *argument, va_list *arguments, uint64_t *words)
{
    size_t later = 0; /* each argument still to come needs a word */
    while (argument[later].letter)
        later++;
    size_t count = 0;
    for (; later--; argument++) {
        if (argument->letter == 's') {
            int64_t precision = argument->precision == PROF_FIELD_STAR && count
                                    ? (int64_t)words[count - 1]
                                    : argument->precision;
            count += put_string(&words[count], PROF_TRACE_WORD_LIMIT - count - later,
                                va_arg(*arguments, const char *), (size_t)precision);
        } else if (argument->letter == 'p' || argument->letter == 'n') {
            words[count] = (uintptr_t)va_arg(*arguments, void *);
            count += argument->letter == 'p';
        } else if (argument->letter == 'm') {
            words[count++] = (uint64_t)errno;
        } else if (prof_among(argument->letter, "fFeEgGaA")) {
            words[count++] = take_float(*argument, arguments);
        } else {
            words[count++] = take_integer(*argument, arguments);
        }
    }
    return count;
}

void prof_trace_hit(const struct prof_definition *definition, va_list *arguments)
{
    uint64_t words[PROF_TRACE_WORD_LIMIT];
    struct prof_hit hit = {definition, PROF_TRACE_POINT, 0, {words, 0}};
    if (PROF_LOAD(definition->destinations[0]) & PROF_TO_DATA)
        hit.words.count = capture(definition->arguments, arguments, words);
    prof_trace_emit_with_triggers(&hit, NULL);
}

void prof_runtime_point(enum prof_runtime_point point, ...)
{
    const struct prof_definition *definition = &runtime_points[point].definition;
    if (!prof_point_is_wanted(definition))
        return;
    va_list arguments;
    va_start(arguments, point);
    prof_trace_hit(definition, &arguments);
    va_end(arguments);
}

void prof_runtime_point_to(unsigned destinations, enum prof_runtime_point point, ...)
{
    uint64_t words[PROF_TRACE_WORD_LIMIT];
    struct prof_hit hit = {&runtime_points[point].definition, PROF_TRACE_POINT, 0, {words, 0}};
    va_list arguments;
    va_start(arguments, point);
    hit.words.count = capture(hit.definition->arguments, &arguments, words);
    va_end(arguments);
    prof_trace_deliver(&hit, destinations);
}
