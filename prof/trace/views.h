/* The ways to show a settled trace. */
#ifndef PROF_TRACE_VIEWS_H
#define PROF_TRACE_VIEWS_H

#include "output/output.h"
#include "trace/merge.h"

void trace_write_text(struct trace *trace, struct trace_window window, bool indents, FILE *out);

/* The Trace Event format, which Perfetto and chrome://tracing open. */
void trace_write_chrome(struct trace *trace, struct trace_window window, FILE *out);

enum latency_format { LATENCY_TEXT, LATENCY_JSON, LATENCY_CSV };

void trace_write_latency(struct trace *trace, struct trace_window window,
                         enum latency_format format, const struct output *output);

void trace_write_summary(const struct trace *trace, FILE *out);

#endif
