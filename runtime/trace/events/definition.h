/* What an id stands for. A definition has its own copy of every name and lasts as long as the
 * process, so that events outlive the library that made them. */
#ifndef PROF_TRACE_EVENTS_DEFINITION_H
#define PROF_TRACE_EVENTS_DEFINITION_H

#include "format/event.h"
#include "trace/buffers/state.h"

enum { PROF_TRACE_VALUE_LIMIT = 32, PROF_METHOD_LEVEL = 5 };

/* Where count= keeps the hits of the two ends of all functions and of all marks, and those of the
 * rest. */
enum { PROF_COUNTER_METHODS = 0, PROF_COUNTER_MARKS = 2, PROF_COUNTER_FIRST_FREE = 4 };

/* How to take one argument of a tracepoint: as in struct prof_conversion, or with letter '*'. */
struct prof_argument {
    char letter;
    char size;
    int16_t precision;
};

struct prof_definition {
    struct prof_trace_label label;
    const char *group; /* not for functions, whose ends differ */
    const char *linkage;
    const char *file;
    const char *library;
    uint32_t flags;
    uint32_t line;
    uint32_t level;

    /* Set by prof_define. */
    uint32_t id;
    uint32_t counter;
    struct prof_definition *next_in_bucket;

    /* These follow the options. The second of each pair is for a function's exit. */
    _Atomic uint8_t destinations[2];
    atomic_bool shows_values;
    bool counted;                 /* count= has selected it at some time */
    _Atomic uint64_t triggers[2]; /* a bit for each */

    /* A tracepoint's; it ends with letter 0. */
    struct prof_argument *arguments;
};

/* Returns the definition that equals `model` in its first group of fields, making it if need be; a
 * new tracepoint gets its component's next number. Null if ids or memory have run out. Needs the
 * core's lock. */
struct prof_definition *prof_define(const struct prof_definition *model);

/* For a tracepoint that already lasts, and has its number and room for its arguments. */
void prof_define_lasting(struct prof_definition *definition);

/* These two are safe anywhere. Ids run from 1 to the count; any other gives null. */
struct prof_definition *prof_definition(uint32_t id);
uint32_t prof_definition_count(void);

static inline const char *prof_definition_group(const struct prof_definition *definition, int end)
{
    if (definition->label.subject != PROF_TRACE_FUNCTION)
        return definition->group;
    return end ? "exit" : "entry";
}

#endif
