#include "trace/decoder.h"

_Static_assert((int)PROF_TRACE_THREAD_WORDS >= (int)PROF_TRACE_GAP_WORDS, "zeroing covers both");

/* Nearly every number has one byte. */
static inline uint64_t next_number(struct cursor *data)
{
    if (!data->left || *data->next >= 0x80)
        return cursor_number(data);
    data->left--;
    return *data->next++;
}

bool decoder_next(struct decoder *decoder)
{
    struct cursor *data = &decoder->data;
    if (!data->left || data->failed)
        return false;
    uint64_t head = next_number(data);
    decoder->id = head >> PROF_TRACE_ID_SHIFT;
    decoder->kind = (enum prof_trace_event)(head & PROF_TRACE_KIND_MASK);
    uint64_t step = next_number(data);
    uint64_t count = head & PROF_TRACE_HAS_WORDS ? next_number(data) : 0;
    if (count > PROF_TRACE_WORD_LIMIT ||
        __builtin_add_overflow(decoder->ticks, step, &decoder->ticks))
        data->failed = true;
    decoder->word_count = data->failed ? 0 : count;
    for (size_t i = 0; i < PROF_TRACE_THREAD_WORDS; i++)
        decoder->words[i] = 0;
    for (size_t i = 0; i < decoder->word_count; i++)
        decoder->words[i] = next_number(data);
    return !data->failed;
}

bool decoder_start(struct decoder *decoder, struct cursor chunk)
{
    decoder->data = chunk;
    decoder->ticks = 0;
    decoder->stream = cursor_number(&decoder->data);
    return decoder->stream < PROF_TRACE_STREAM_LIMIT && decoder_next(decoder) &&
           decoder->kind == PROF_TRACE_THREAD;
}
