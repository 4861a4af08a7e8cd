/* The functions of <proftrace.h>. */
#ifndef PROF_TRACE_CONTROL_API_H
#define PROF_TRACE_CONTROL_API_H

#include <proftrace.h>

extern const struct proftrace_api prof_trace_api __attribute__((visibility("hidden")));

void prof_trace_provide_api(void);

#endif
