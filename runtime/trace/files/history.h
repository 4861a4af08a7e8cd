/* What a ring that may be in use holds at one moment, with the calls under way whose entries are
 * not in it. Async-signal-safe. */
#ifndef PROF_TRACE_FILES_HISTORY_H
#define PROF_TRACE_FILES_HISTORY_H

#include "trace/files/encoder.h"

/* Encodes all of it, as a stream of its own. Fails without memory. */
bool prof_add_history(struct prof_encoder *encoder, const struct prof_ring *ring);

/* For a stream that has had all of the ring's events: the calls that minduration still holds. */
void prof_add_held_calls(struct prof_encoder *encoder, struct prof_ring_position *position,
                         const struct prof_ring *ring);

#endif
