/* Takes an event to its destinations. All of this may run in a probe. */
#ifndef PROF_TRACE_EVENTS_EVENT_H
#define PROF_TRACE_EVENTS_EVENT_H

#include "trace/buffers/thread.h"
#include "trace/events/definition.h"
#include "trace/options/options.h"

struct prof_hit {
    const struct prof_definition *definition;
    enum prof_trace_event kind;
    uint32_t tag; /* for a function, as at its entry */
    struct prof_trace_words words;
};

/* To the definition's destinations, unless tracing is suspended. */
void prof_trace_emit(const struct prof_hit *hit);

/* To these destinations, in any case. */
void prof_trace_deliver(const struct prof_hit *hit, unsigned destinations);

/* Records the calling thread's name and what it has lost, as it will have no later event. */
void prof_trace_close_rings(void);

void prof_trace_forget_shared_rings(void);

#endif
