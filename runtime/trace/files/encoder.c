#include "trace/files/encoder.h"

#include "base/text.h"
#include "base/writer.h"
#include "core/process.h"
#include "trace/buffers/clock.h"
#include "trace/events/definition.h"

enum {
    NUMBER_SIZE = 10, /* at most */
    CHUNK_HEADER_SIZE = sizeof(struct prof_chunk_header),
    PLAIN_EVENT_SIZE = 2 * NUMBER_SIZE,
    /* The stream, the thread and a gap, which may start a chunk. */
    PRELUDE_SIZE = (7 + PROF_TRACE_THREAD_WORDS + PROF_TRACE_GAP_WORDS) * NUMBER_SIZE,
    PROGRAM_NAME_LIMIT = 100,
    REASON_LIMIT = 300,
    /* A write's CLOCK chunk, two more headers, and the CLOCK and END that may follow it. */
    FRAMING_SIZE = 5 * CHUNK_HEADER_SIZE + 6 * NUMBER_SIZE,
    PART_CHUNK_SIZE = CHUNK_HEADER_SIZE + 8 * NUMBER_SIZE + PROGRAM_NAME_LIMIT,
    CHUNK_CAPACITY = 32 << 10,
};

struct prof_encoder_space {
    unsigned char definitions[CHUNK_CAPACITY];
    unsigned char events[CHUNK_CAPACITY];
    unsigned char record[CHUNK_CAPACITY];
    unsigned char output[2 * CHUNK_CAPACITY];
    bool defined[PROF_TRACE_ID_LIMIT]; /* in this part */
};

static unsigned char *put_number(unsigned char *cursor, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *cursor++ = (unsigned char)(number | 0x80);
    *cursor++ = (unsigned char)number;
    return cursor;
}

static unsigned char *put_bytes(unsigned char *cursor, const void *bytes, size_t size)
{
    cursor = put_number(cursor, size);
    prof_copy(cursor, bytes, size);
    return cursor + size;
}

static unsigned char *put_string(unsigned char *cursor, const char *text, size_t limit)
{
    size_t length = prof_length(text);
    return put_bytes(cursor, text, length < limit ? length : limit);
}

/* The chunk's contents lie between the room for its header, at `start`, and `end`. */
static unsigned char *end_chunk(unsigned char *start, unsigned char *end, uint32_t type)
{
    struct prof_chunk_header header = {type, (uint32_t)(end - start - CHUNK_HEADER_SIZE), 0};
    header.checksum = prof_checksum(0, &header, offsetof(struct prof_chunk_header, checksum));
    header.checksum = prof_checksum(header.checksum, start + CHUNK_HEADER_SIZE, header.size);
    prof_copy(start, &header, sizeof header);
    return end;
}

static unsigned char *put_chunk(unsigned char *cursor, uint32_t type, const void *bytes,
                                size_t size)
{
    prof_copy(cursor + CHUNK_HEADER_SIZE, bytes, size);
    return end_chunk(cursor, cursor + CHUNK_HEADER_SIZE + size, type);
}

/* A chunk of one record, which is in the space's `record` up to `end`. */
static unsigned char *put_record_chunk(const struct prof_encoder *encoder, unsigned char *cursor,
                                       uint32_t type, const unsigned char *end)
{
    const unsigned char *record = encoder->space->record;
    return end_chunk(cursor, put_bytes(cursor + CHUNK_HEADER_SIZE, record, (size_t)(end - record)),
                     type);
}

static unsigned char *put_part(const struct prof_encoder *encoder, unsigned char *cursor)
{
    unsigned char *end = put_number(encoder->space->record, (uint64_t)prof_process.id);
    end = put_string(end, prof_process.name, PROGRAM_NAME_LIMIT);
    end = put_string(end, encoder->reason, REASON_LIMIT);
    end = put_number(end, prof_trace_origin.real_time);
    end = put_number(end, prof_trace_origin.ticks);
    end = put_number(end, encoder->part);
    end = put_number(end, encoder->wraps ? encoder->part_size : 0);
    return put_record_chunk(encoder, cursor, PROF_CHUNK_TRACE_PART, end);
}

/* Starts a write with whatever the file still lacks, and the time. Counts the chunks. */
static unsigned char *begin_write(const struct prof_encoder *encoder, uint64_t *chunk_count)
{
    static const struct prof_file_header header = {PROF_FILE_MAGIC, PROF_FILE_BYTE_ORDER,
                                                   PROF_FILE_VERSION, PROF_FILE_TRACE};
    unsigned char *cursor = encoder->space->output;
    if (!encoder->has_header) {
        prof_copy(cursor, &header, sizeof header);
        cursor += sizeof header;
    }
    if (!encoder->chunk_count)
        cursor = put_part(encoder, cursor);
    *chunk_count = encoder->chunk_count + !encoder->chunk_count + 1;
    struct prof_trace_moment now = prof_trace_moment();
    return put_record_chunk(encoder, cursor, PROF_CHUNK_TRACE_CLOCK,
                            put_number(put_number(encoder->space->record, now.ticks), now.elapsed));
}

static bool commit(struct prof_encoder *encoder, const unsigned char *end, size_t trailing,
                   uint64_t chunk_count)
{
    size_t size = (size_t)(end - encoder->space->output);
    if (!encoder->write(encoder, encoder->space->output, size, trailing))
        return false;
    encoder->part_used += size - (encoder->has_header ? 0 : sizeof(struct prof_file_header));
    encoder->has_header = true;
    encoder->chunk_count = chunk_count;
    return true;
}

static void forget_definitions(struct prof_encoder *encoder)
{
    prof_zero(encoder->space->defined, encoder->highest_defined + 1);
    encoder->highest_defined = 0;
}

static void flush(struct prof_encoder *encoder, struct prof_ring_position *position)
{
    if (!encoder->events_size)
        return;
    uint64_t chunk_count;
    unsigned char *end = begin_write(encoder, &chunk_count);
    if (encoder->definitions_size)
        end = put_chunk(end, PROF_CHUNK_TRACE_DEFINITIONS, encoder->space->definitions,
                        encoder->definitions_size);
    end = put_chunk(end, PROF_CHUNK_TRACE_EVENTS, encoder->space->events, encoder->events_size);
    prof_zero(end, CHUNK_HEADER_SIZE);
    chunk_count += 1 + (encoder->definitions_size > 0);
    if (!commit(encoder, end, encoder->wraps ? CHUNK_HEADER_SIZE : 0, chunk_count)) {
        encoder->lost += encoder->pending_events;
        position->lost += encoder->pending_events + encoder->pending_losses;
        position->broken = true;
        forget_definitions(encoder);
    }
    encoder->definitions_size = encoder->events_size = 0;
    encoder->pending_events = encoder->pending_losses = 0;
}

/* How much the chunks being built may still grow. */
static size_t room(const struct prof_encoder *encoder)
{
    size_t built = encoder->definitions_size + encoder->events_size;
    if (!encoder->part_size)
        return CHUNK_CAPACITY - built;
    uint64_t taken = encoder->part_used + built + FRAMING_SIZE;
    if (!encoder->chunk_count)
        taken += PART_CHUNK_SIZE + prof_length(encoder->reason);
    uint64_t left = taken < encoder->part_size ? encoder->part_size - taken : 0;
    return left < CHUNK_CAPACITY - built ? left : CHUNK_CAPACITY - built;
}

static void turn_part(struct prof_encoder *encoder)
{
    if (!encoder->wraps)
        prof_encoder_seal(encoder, true);
    encoder->next_part(encoder);
    encoder->has_header = encoder->wraps;
    encoder->part++;
    encoder->part_used = encoder->chunk_count = 0;
    forget_definitions(encoder);
}

/* Leaves the record in the space's `record`, and returns its size: 0 if none is needed. */
static size_t prepare_definition(const struct prof_encoder *encoder, uint32_t id)
{
    const struct prof_definition *definition = prof_definition(id);
    if (!definition || encoder->space->defined[id])
        return 0;
    unsigned char *end = put_number(encoder->space->record, id);
    end = put_number(end, definition->label.subject);
    end = put_string(end, definition->label.component, SIZE_MAX);
    end = put_number(end, definition->label.number);
    end = put_string(end, definition->label.text, SIZE_MAX);
    end = put_string(end, definition->linkage, SIZE_MAX);
    end = put_string(end, definition->file, SIZE_MAX);
    end = put_number(end, definition->line);
    end = put_number(end, definition->flags);
    end = put_string(end, definition->library, SIZE_MAX);
    return (size_t)(end - encoder->space->record);
}

static bool fits(const struct prof_encoder *encoder, const struct prof_ring_event *event)
{
    size_t size =
        (4 + event->words.count) * NUMBER_SIZE + (encoder->events_size ? 0 : PRELUDE_SIZE);
    return size + prepare_definition(encoder, event->id) <= room(encoder);
}

static void define(struct prof_encoder *encoder, uint32_t id)
{
    size_t size = prepare_definition(encoder, id);
    if (!size)
        return;
    struct prof_encoder_space *space = encoder->space;
    unsigned char *end =
        put_bytes(space->definitions + encoder->definitions_size, space->record, size);
    encoder->definitions_size = (size_t)(end - space->definitions);
    space->defined[id] = true;
    if (id > encoder->highest_defined)
        encoder->highest_defined = id;
}

/* Counters of different processors can disagree a little; time in a stream never runs back. */
static uint64_t step_to(uint64_t *previous, uint64_t ticks)
{
    uint64_t step = ticks > *previous ? ticks - *previous : 0;
    *previous += step;
    return step;
}

static void put_event(struct prof_encoder *encoder, const struct prof_ring_event *event)
{
    unsigned char *cursor = encoder->space->events + encoder->events_size;
    cursor = put_number(cursor, event->id << PROF_TRACE_ID_SHIFT | event->kind |
                                    (event->words.count ? PROF_TRACE_HAS_WORDS : 0));
    cursor = put_number(cursor, step_to(&encoder->previous_ticks, event->ticks));
    if (event->words.count)
        cursor = put_number(cursor, event->words.count);
    for (size_t i = 0; i < event->words.count; i++)
        cursor = put_number(cursor, event->words.next[i]);
    encoder->events_size = (size_t)(cursor - encoder->space->events);
    encoder->pending_events += event->id != 0;
    if (event->kind == PROF_TRACE_GAP && event->words.count)
        encoder->pending_losses += event->words.next[PROF_TRACE_GAP_LOST];
}

static void begin_chunk(struct prof_encoder *encoder, struct prof_ring_position *position,
                        uint64_t ticks)
{
    unsigned char *start = encoder->space->events;
    encoder->events_size = (size_t)(put_number(start, position->stream) - start);
    encoder->previous_ticks = 0;
    put_event(encoder,
              &(struct prof_ring_event){
                  0, PROF_TRACE_THREAD, ticks, 0, {position->thread, PROF_TRACE_THREAD_WORDS}});
    const uint64_t gap[PROF_TRACE_GAP_WORDS] = {position->lost, UINT64_MAX, 0};
    if (position->broken)
        put_event(encoder, &(struct prof_ring_event){
                               0, PROF_TRACE_GAP, ticks, 0, {gap, PROF_TRACE_GAP_WORDS}});
    position->lost = 0;
    position->broken = false;
}

static void add_event(struct prof_encoder *encoder, struct prof_ring_position *position,
                      const struct prof_ring_event *event)
{
    position->ticks = event->ticks;
    bool names_thread = event->kind == PROF_TRACE_THREAD;
    if (names_thread && event->words.count == PROF_TRACE_THREAD_WORDS)
        prof_copy(position->thread, event->words.next, sizeof position->thread);
    if (!fits(encoder, event))
        flush(encoder, position);
    if (!fits(encoder, event) && encoder->chunk_count)
        turn_part(encoder);
    if (!fits(encoder, event)) {
        encoder->lost++;
        position->lost++;
        position->broken = true;
        return;
    }
    bool begins = !encoder->events_size;
    if (begins)
        begin_chunk(encoder, position, event->ticks);
    define(encoder, event->id);
    if (!begins || !names_thread)
        put_event(encoder, event);
}

/* Does what add_event would for events without words whose ids are defined: nearly all of them. */
static const uint64_t *add_plain_events(struct prof_encoder *encoder,
                                        struct prof_ring_position *position, const uint64_t *words,
                                        const uint64_t *end)
{
    size_t most = encoder->events_size ? room(encoder) / PLAIN_EVENT_SIZE : 0;
    if ((size_t)(end - words) > most)
        end = words + most;
    const bool *defined = encoder->space->defined;
    unsigned char *cursor = encoder->space->events + encoder->events_size;
    uint64_t previous = encoder->previous_ticks;
    uint64_t epoch = position->epoch;
    const uint64_t *word = words;
    for (; word < end; word++) {
        uint32_t head = (uint32_t)(*word >> 32);
        uint32_t id = head >> PROF_HEAD_ID_SHIFT;
        if ((head & PROF_TRACE_WORD_LIMIT << PROF_HEAD_LENGTH_SHIFT) || !defined[id])
            break;
        cursor = put_number(cursor, id << PROF_TRACE_ID_SHIFT | (head & PROF_TRACE_KIND_MASK));
        cursor = put_number(cursor, step_to(&previous, epoch | (uint32_t)*word));
    }
    encoder->events_size = (size_t)(cursor - encoder->space->events);
    encoder->pending_events += (uint64_t)(word - words);
    if (word > words)
        position->ticks = encoder->previous_ticks = previous;
    return word;
}

void prof_encoder_add(struct prof_encoder *encoder, struct prof_ring_position *position,
                      const uint64_t *words, size_t count)
{
    const uint64_t *end = words + count;
    while ((words = add_plain_events(encoder, position, words, end)) < end) {
        uint64_t first = *words++;
        uint32_t head = (uint32_t)(first >> 32);
        struct prof_ring_event event =
            prof_ring_event_of(head, position->epoch | (uint32_t)first, words);
        if (event.words.count > (size_t)(end - words))
            break;
        words += event.words.count;
        if (head)
            add_event(encoder, position, &event);
        else
            position->epoch = first << 32;
    }
    flush(encoder, position);
}

void prof_encoder_mark_losses(struct prof_encoder *encoder, struct prof_ring_position *position,
                              const struct prof_ring *ring)
{
    const uint64_t gap[PROF_TRACE_GAP_WORDS] = {PROF_LOAD(ring->lost), UINT64_MAX, 0};
    if (!gap[PROF_TRACE_GAP_LOST] && !position->lost)
        return;
    position->thread[PROF_TRACE_THREAD_ID] = (uint64_t)PROF_LOAD(ring->thread_id);
    position->thread[PROF_TRACE_THREAD_SHARED] = ring->shared;
    uint64_t ticks = position->ticks ? position->ticks : prof_trace_ticks();
    add_event(encoder, position,
              &(struct prof_ring_event){0, PROF_TRACE_GAP, ticks, 0, {gap, PROF_TRACE_GAP_WORDS}});
    flush(encoder, position);
}

bool prof_encoder_seal(struct prof_encoder *encoder, bool final)
{
    /* Room is kept for one CLOCK and END, so an END that may be replaced comes without the first.
     */
    uint64_t chunk_count = encoder->chunk_count;
    unsigned char *start =
        final || !chunk_count ? begin_write(encoder, &chunk_count) : encoder->space->output;
    unsigned char *end = put_record_chunk(encoder, start, PROF_CHUNK_END,
                                          put_number(encoder->space->record, chunk_count));
    return commit(encoder, final ? end : start, final ? 0 : (size_t)(end - start), chunk_count);
}

bool prof_encoder_open(struct prof_encoder *encoder)
{
    encoder->space = prof_map(sizeof *encoder->space);
    return encoder->space;
}

void prof_encoder_close(struct prof_encoder *encoder)
{
    prof_unmap(encoder->space, sizeof *encoder->space);
}
