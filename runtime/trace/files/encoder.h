/* Turns events from rings into the chunks of abi/trace.h. Async-signal-safe. */
#ifndef PROF_TRACE_FILES_ENCODER_H
#define PROF_TRACE_FILES_ENCODER_H

#include "trace/buffers/ring.h"

struct prof_encoder {
    /* The user's. */

    /* Writes `size` bytes and then, if the file can be rewritten, `trailing` more, which the next
     * write replaces. After a failure the next write goes to the same place. */
    bool (*write)(struct prof_encoder *encoder, const unsigned char *bytes, size_t size,
                  size_t trailing);
    /* The part is full: goes on to the next. Unless it wraps, that is a new file. */
    void (*next_part)(struct prof_encoder *encoder);
    const char *reason;
    uint64_t part_size; /* without the file's header; 0 for no bound */
    bool wraps;

    /* The encoder's. */

    uint64_t lost; /* events that could not be written */
    uint64_t part;
    uint64_t part_used;
    uint64_t chunk_count;
    bool has_header;
    uint32_t highest_defined;
    uint64_t previous_ticks;
    uint64_t pending_events; /* what would be lost with the chunk being built */
    uint64_t pending_losses;
    size_t definitions_size, events_size;
    struct prof_encoder_space *space;
};

/* Call with the user's fields set and the rest zero. Fails without memory. */
bool prof_encoder_open(struct prof_encoder *encoder);
void prof_encoder_close(struct prof_encoder *encoder);

/* Writes whole events of one ring. Those that cannot be written are marked before its next. */
void prof_encoder_add(struct prof_encoder *encoder, struct prof_ring_position *position,
                      const uint64_t *words, size_t count);

/* Marks what the ring has lost since its last event, for when no other may follow. */
void prof_encoder_mark_losses(struct prof_encoder *encoder, struct prof_ring_position *position,
                              const struct prof_ring *ring);

/* Writes the END chunk. Unless it is final, more may be added. */
bool prof_encoder_seal(struct prof_encoder *encoder, bool final);

#endif
