/* Pairs entries with exits. */
#ifndef PROF_TRACE_CALLS_H
#define PROF_TRACE_CALLS_H

#include "trace/merge.h"

struct trace_frame {
    const struct trace_definition *definition;
    int64_t start;
    int64_t callee_time;      /* within the window */
    int64_t overwritten_time; /* likewise: in which it is not known what it called */
    uint64_t unseen_callees;  /* calls above it whose entries are missing */
    bool switched_in;
    uint32_t note; /* the visitor's own; 0 at first */
    struct prof_trace_words arguments;
};

struct trace_span {
    uint32_t thread;
    /* The thread's stack, outermost first. The call itself is frames[depth]. */
    struct trace_frame *frames;
    size_t depth;
    int64_t start, end; /* cut to the window */
    bool is_call;       /* it began in the window, and not by a switch of stacks */
    bool is_whole;      /* and it was seen to end there too */
    /* Only its exit is in the trace. It has no frames above it, and starts at the earliest when its
     * thread was last seen to have no call open. */
    bool lacks_entry;
    struct prof_trace_words result;
};

struct call_visitor {
    /* Callees come before their callers. */
    void (*span)(const struct trace_span *span, void *context);
    /* If set, sees the marks, tracepoints and gaps in the window. */
    trace_visitor *other;
    bool keeps_arguments;
    void *context;
};

/* Calls that are open at the end last until then. */
void trace_visit_calls(struct trace *trace, struct trace_window window,
                       const struct call_visitor *visitor);

#endif
