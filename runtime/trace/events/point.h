/* Tracepoints: the program's own, and the runtime's, whose component is rt. */
#ifndef PROF_TRACE_EVENTS_POINT_H
#define PROF_TRACE_EVENTS_POINT_H

#include "trace/events/event.h"

#include <stdarg.h>

/* The N of rt.N. Append only. */
enum prof_runtime_point {
    PROF_POINT_THREAD_START,
    PROF_POINT_THREAD_END,
    PROF_POINT_FORK,
    PROF_POINT_CHILD,
    PROF_POINT_EXEC,
    PROF_POINT_LOAD,
    PROF_POINT_UNLOAD,
    PROF_POINT_SIGNAL,
    PROF_POINT_EXCEPTION,
    PROF_POINT_FRAME,
    PROF_POINT_COUNT,
};

/* Before anything else is defined. */
void prof_runtime_points_define(void);

/* The arguments are those of the tracepoint's format, in point.c. The second ignores the options
 * and suspension. */
void prof_runtime_point(enum prof_runtime_point point, ...);
void prof_runtime_point_to(unsigned destinations, enum prof_runtime_point point, ...);

void prof_trace_hit(const struct prof_definition *definition, va_list *arguments);

static inline bool prof_point_is_wanted(const struct prof_definition *point)
{
    return PROF_LOAD(point->destinations[0]) || PROF_LOAD(point->triggers[0]);
}

#endif
