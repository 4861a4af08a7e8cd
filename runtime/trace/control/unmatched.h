#ifndef PROF_TRACE_CONTROL_UNMATCHED_H
#define PROF_TRACE_CONTROL_UNMATCHED_H

#include "trace/options/options.h"

/* Names, once each, the selectors, patterns and triggers that have matched nothing so far. Needs
 * the core's lock. */
void prof_trace_warn_of_unmatched(struct prof_trace_options *options);

#endif
