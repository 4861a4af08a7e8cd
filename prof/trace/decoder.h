/* Reads the events of one chunk, trusting nothing. */
#ifndef PROF_TRACE_DECODER_H
#define PROF_TRACE_DECODER_H

#include "abi/trace.h"
#include "base/cursor.h"

struct decoder {
    struct cursor data;
    uint64_t stream;
    /* The latest event. */
    uint64_t id;
    enum prof_trace_event kind;
    uint64_t ticks;
    size_t word_count;
    uint64_t words[PROF_TRACE_WORD_LIMIT];
};

/* Also reads the first event. Fails unless that names the thread. */
bool decoder_start(struct decoder *decoder, struct cursor chunk);

/* False at the end; `data.failed` then tells whether the chunk was malformed. The words of THREAD
 * and GAP that are missing are zero. */
bool decoder_next(struct decoder *decoder);

#endif
