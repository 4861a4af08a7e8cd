/* The options in force, and changing them. */
#ifndef PROF_TRACE_CONTROL_CONFIGURATION_H
#define PROF_TRACE_CONTROL_CONFIGURATION_H

#include "trace/options/options.h"

/* Guarded by the core's lock. */
extern struct prof_trace_options prof_trace_options __attribute__((visibility("hidden")));

/* Parses PROFTRACE, which may be null; the second then puts it in force. */
void prof_trace_read_variable(const char *variable);
void prof_trace_configure_at_start(void);

/* As proftrace_set. Not async-signal-safe. */
bool prof_trace_configure(const char *text);

void prof_trace_configuration_fork_child(void);

/* For `what`, once the program's own tracepoints are known. Needs the core's lock. */
void prof_trace_describe_tracepoints(void);

#endif
