#include "trace/merge.h"

#include "base/progress.h"
#include "trace/decoder.h"

#include <inttypes.h>
#include <string.h>

enum { STREAM_NUMBER_SIZE = 3 };

/* A stream's chunk, whose decoder is at the stream's next event. */
struct open_chunk {
    struct decoder decoder;
    unsigned char bytes[];
};

struct stream {
    uint64_t ticks; /* of its next event */
    const struct trace_run *run, *runs_end;
    uint64_t offset;          /* from where to look for its next chunk */
    struct open_chunk *chunk; /* NULL until its turn comes */
    uint32_t thread;          /* index + 1 */
    bool shared;
    bool after_hole;
};

struct merge {
    struct trace *trace;
    LIST(struct stream) heap;
    trace_visitor *visit;
    void *context;
    int64_t origin;
    uint64_t bytes_read;
    uint64_t unnamed_count;
    uint64_t last_id;
    const struct trace_definition *last_definition;
    bool changed; /* a file is no longer as the first pass found it */
};

static bool comes_before(const struct stream *left, const struct stream *right)
{
    return left->ticks != right->ticks ? left->ticks < right->ticks : left->run < right->run;
}

static void sift_down(struct merge *merge, size_t slot)
{
    struct stream *streams = merge->heap.items;
    for (size_t child; (child = 2 * slot + 1) < merge->heap.count; slot = child) {
        if (child + 1 < merge->heap.count && comes_before(&streams[child + 1], &streams[child]))
            child++;
        if (!comes_before(&streams[child], &streams[slot]))
            return;
        struct stream moved = streams[slot];
        streams[slot] = streams[child];
        streams[child] = moved;
    }
}

/* Steps over other chunks by their headers alone. */
static bool find_chunk(struct container *container, struct stream *stream, struct error *error)
{
    while (stream->offset < stream->run->end) {
        unsigned char head[sizeof(struct prof_chunk_header) + STREAM_NUMBER_SIZE];
        if (!container_seek(container, stream->offset, error))
            return false;
        struct cursor cursor =
            cursor_over(head, fread(head, 1, sizeof head, container->file), container->swapped);
        uint64_t type = cursor_fixed(&cursor, sizeof(uint32_t));
        uint64_t size = cursor_fixed(&cursor, sizeof(uint32_t));
        cursor_fixed(&cursor, sizeof(uint32_t));
        if (type == PROF_CHUNK_TRACE_EVENTS && cursor_number(&cursor) == stream->run->stream)
            return container_seek(container, stream->offset, error);
        stream->offset += sizeof(struct prof_chunk_header) + size;
    }
    return false;
}

static bool open_next_chunk(struct merge *merge, struct stream *stream)
{
    free(stream->chunk);
    stream->chunk = NULL;
    if (stream->offset >= stream->run->end) {
        const struct trace_run *done = stream->run++;
        if (stream->run == stream->runs_end)
            return false;
        stream->offset = stream->run->offset;
        stream->after_hole = trace_lacks_parts(merge->trace, done->part, stream->run->part);
    }
    struct container *container = &merge->trace->files.items[stream->run->file].container;
    struct error error;
    struct chunk chunk;
    if (find_chunk(container, stream, &error) &&
        container_next(container, &chunk, &error) == CHUNK_READ) {
        size_t size = chunk.data.left;
        stream->offset = container->offset;
        stream->chunk = reallocate(NULL, 1, sizeof *stream->chunk + size);
        memcpy(stream->chunk->bytes, chunk.data.next, size);
        merge->bytes_read += size;
        progress_show("reading the trace", merge->bytes_read, merge->trace->event_bytes);
        if (decoder_start(&stream->chunk->decoder, cursor_over(stream->chunk->bytes, size, false)))
            return true;
    }
    merge->changed = true;
    return false;
}

static bool advance(struct merge *merge, struct stream *stream)
{
    if (!(stream->chunk && decoder_next(&stream->chunk->decoder)) &&
        !open_next_chunk(merge, stream))
        return false;
    /* Time never runs back, whatever the file says. */
    if (stream->chunk->decoder.ticks > stream->ticks)
        stream->ticks = stream->chunk->decoder.ticks;
    return true;
}

static const struct trace_definition *find_definition(struct merge *merge, uint64_t id)
{
    if (id != merge->last_id) {
        uint32_t index = map_get(&merge->trace->definition_index, id, 0);
        merge->last_definition = index ? &merge->trace->definitions.items[index - 1] : NULL;
        merge->last_id = id;
    }
    return merge->last_definition;
}

static void deliver(struct merge *merge, struct stream *stream, int64_t time)
{
    static const uint64_t hole[PROF_TRACE_GAP_WORDS] = {[PROF_TRACE_GAP_CLOSED] = UINT64_MAX};
    const struct decoder *next = &stream->chunk->decoder;
    struct trace_event event = {.kind = next->kind, .time = time};
    event.words = (struct prof_trace_words){next->words, next->word_count};
    if (next->kind == PROF_TRACE_THREAD) {
        stream->thread = map_get(&merge->trace->thread_index, next->words[PROF_TRACE_THREAD_ID], 0);
        stream->shared = next->words[PROF_TRACE_THREAD_SHARED];
        if (!stream->after_hole)
            return;
        stream->after_hole = false;
        event.kind = PROF_TRACE_GAP;
        event.words.next = hole;
    }
    if (!event.kind || !stream->thread || !merge->trace->threads.items[stream->thread - 1].selected)
        return;
    event.thread = stream->thread - 1;
    event.shared = stream->shared;
    if (event.kind == PROF_TRACE_GAP)
        event.words.count = PROF_TRACE_GAP_WORDS;
    else
        event.definition = find_definition(merge, next->id);
    if (event.definition || event.kind == PROF_TRACE_GAP)
        merge->visit(&event, merge->context);
    else
        merge->unnamed_count++;
}

static void gather_streams(struct merge *merge)
{
    const struct trace *trace = merge->trace;
    for (size_t i = 0; i < trace->runs.count; i++) {
        const struct trace_run *run = &trace->runs.items[i];
        if (!i || run[-1].stream != run->stream)
            *LIST_APPEND(&merge->heap) =
                (struct stream){.ticks = run->first_ticks, .run = run, .offset = run->offset};
        merge->heap.items[merge->heap.count - 1].runs_end = run + 1;
    }
    for (size_t slot = merge->heap.count / 2; slot--;)
        sift_down(merge, slot);
}

void trace_merge(struct trace *trace, int64_t until, trace_visitor *visit, void *context)
{
    struct merge merge = {.trace = trace, .visit = visit, .context = context};
    merge.origin = trace_time(trace, trace->first_ticks);
    gather_streams(&merge);
    while (merge.heap.count) {
        struct stream *first = &merge.heap.items[0];
        int64_t time = trace_time(trace, first->ticks) - merge.origin;
        if (time > until)
            break;
        if (first->chunk)
            deliver(&merge, first, time);
        if (!advance(&merge, first)) {
            free(first->chunk);
            *first = merge.heap.items[--merge.heap.count];
        }
        sift_down(&merge, 0);
    }
    for (size_t i = 0; i < merge.heap.count; i++)
        free(merge.heap.items[i].chunk);
    free(merge.heap.items);
    progress_clear();
    if (merge.changed)
        print_warning("the trace changed while it was read, so some events are missing");
    if (merge.unnamed_count)
        print_warning("%" PRIu64 " events were skipped, as the trace does not define them",
                      merge.unnamed_count);
}

int64_t trace_duration(const struct trace *trace)
{
    return trace_time(trace, trace->last_ticks) - trace_time(trace, trace->first_ticks);
}
