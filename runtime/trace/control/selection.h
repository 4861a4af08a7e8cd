/* Brings tracepoints, functions and marks in line with the options. Unless it says otherwise, all
 * of this needs the core's lock. The options must last. */
#ifndef PROF_TRACE_CONTROL_SELECTION_H
#define PROF_TRACE_CONTROL_SELECTION_H

#include "abi/module.h"
#include "trace/options/options.h"

/* Selects the tracepoints of all that is loaded. Returns whether the next function must follow. */
bool prof_trace_select(const struct prof_trace_options *options);

/* Functions and marks, also of modules that are loaded later. Call it without the lock. */
void prof_trace_select_probes(struct prof_trace_options *options);

void prof_trace_select_tracepoints(const struct prof_trace_options *options,
                                   const struct prof_module *module);

/* Whether `methods` has ever selected a function. */
bool prof_trace_has_followed_calls(void);

/* Whether it matches one of the tracepoints met so far, built-in ones included. */
bool prof_trace_selects_any(const struct prof_selector *selector);

/* Whether it matches a function that has PROF_FUNCTION_FOREIGN_PROBES. */
bool prof_trace_meets_foreign_probes(const struct prof_pattern *pattern);

#endif
