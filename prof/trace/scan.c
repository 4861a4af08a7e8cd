/* The first pass over a file. */
#include "base/progress.h"
#include "trace/decoder.h"
#include "trace/trace.h"

#include <inttypes.h>
#include <string.h>

enum { NAME_SIZE_LIMIT = 1 << 16 };

struct scan {
    struct trace *trace;
    struct container *container;
    uint64_t file_size;
    uint64_t part;      /* the number of the one being read */
    uint64_t part_size; /* 0 unless the file wraps */
    struct error *error;
};

enum part_end { PART_FULL, PART_LAST, PART_DAMAGED };

static const char *field_text(struct trace *trace, struct cursor *record)
{
    struct cursor text = field_bytes(record);
    if (!text.left)
        return pool_add(&trace->strings, "");
    return pool_add_bytes(&trace->strings, text.next,
                          text.left < NAME_SIZE_LIMIT ? text.left : NAME_SIZE_LIMIT);
}

static bool has_part(const struct trace *trace, uint64_t part)
{
    for (size_t i = 0; i < trace->parts.count; i++)
        if (trace->parts.items[i] == part)
            return true;
    return false;
}

static bool read_part(struct scan *scan, struct cursor *chunk)
{
    struct trace *trace = scan->trace;
    struct cursor record = cursor_record(chunk);
    uint64_t pid = field_number(&record);
    const char *program = field_text(trace, &record);
    const char *reason = field_text(trace, &record);
    uint64_t start_time = field_number(&record);
    uint64_t start_ticks = field_number(&record);
    scan->part = field_number(&record);
    uint64_t part_size = field_number(&record);
    if (record.failed || chunk->failed)
        return FAIL(scan->error, "corrupt: the start of a part is malformed");
    if (!scan->part_size)
        scan->part_size = part_size;

    if (trace->parts.count && (pid != trace->pid || start_time != trace->start_time))
        return FAIL(scan->error, "it comes from process %" PRIu64 ", another run than %s", pid,
                    trace->files.items[0].name);
    if (has_part(trace, scan->part))
        return FAIL(scan->error, "it is not a further generation of %s",
                    trace->files.items[0].name);
    *LIST_APPEND(&trace->parts) = scan->part;
    trace->pid = pid;
    trace->program = program;
    trace->reason = reason;
    trace->start_time = start_time;
    trace->start_ticks = start_ticks;
    return true;
}

static bool read_clock(struct trace *trace, struct cursor *chunk)
{
    struct cursor record = cursor_record(chunk);
    uint64_t ticks = field_number(&record);
    uint64_t elapsed = field_number(&record);
    if (record.failed || chunk->failed)
        return false;
    if (ticks > trace->clock_ticks) {
        trace->clock_ticks = ticks;
        trace->clock_elapsed = elapsed;
    }
    return true;
}

static bool read_definitions(struct trace *trace, struct cursor *chunk)
{
    while (chunk->left && !chunk->failed) {
        struct cursor record = cursor_record(chunk);
        uint64_t id = field_number(&record);
        if (map_get(&trace->definition_index, id, 0))
            continue;
        struct trace_definition definition = {.index = (uint32_t)trace->definitions.count};
        uint64_t subject = field_number(&record);
        definition.label.subject = subject < PROF_TRACE_TRACEPOINT
                                       ? (enum prof_trace_subject)subject
                                       : PROF_TRACE_TRACEPOINT;
        definition.label.component = field_text(trace, &record);
        definition.label.number = (uint32_t)field_number(&record);
        definition.label.text = field_text(trace, &record);
        definition.linkage = field_text(trace, &record);
        definition.file = field_text(trace, &record);
        definition.line = field_number(&record);
        definition.flags = field_number(&record);
        definition.library = field_text(trace, &record);
        if (record.failed || !id || id >= PROF_TRACE_ID_LIMIT)
            return false;
        *LIST_APPEND(&trace->definitions) = definition;
        *map_at(&trace->definition_index, id, 0) = definition.index + 1;
    }
    return !chunk->failed;
}

static void note_thread(struct trace *trace, const struct decoder *event)
{
    uint32_t *index = map_at(&trace->thread_index, event->words[PROF_TRACE_THREAD_ID], 0);
    if (!*index) {
        *LIST_APPEND(&trace->threads) =
            (struct trace_thread){event->words[PROF_TRACE_THREAD_ID], "", event->ticks, 0, true};
        *index = (uint32_t)trace->threads.count;
    }
    struct trace_thread *thread = &trace->threads.items[*index - 1];
    if (event->ticks < thread->first_ticks)
        thread->first_ticks = event->ticks;
    if (event->ticks < thread->last_ticks)
        return;
    char name[2 * sizeof(uint64_t)];
    for (size_t i = 0; i < sizeof name; i++)
        name[i] = (char)(event->words[PROF_TRACE_THREAD_NAME + i / 8] >> i % 8 * 8);
    thread->name = pool_add_bytes(&trace->strings, name, sizeof name);
    thread->last_ticks = event->ticks;
}

static void note_chunk(struct scan *scan, const struct chunk *chunk, uint64_t stream,
                       uint64_t ticks)
{
    struct trace *trace = scan->trace;
    uint32_t *index = map_at(&trace->run_index, stream, scan->part);
    if (!*index) {
        *LIST_APPEND(&trace->runs) = (struct trace_run){
            stream, scan->part, (uint32_t)trace->files.count - 1, chunk->offset, 0, ticks};
        *index = (uint32_t)trace->runs.count;
    }
    trace->runs.items[*index - 1].end = scan->container->offset;
    trace->event_bytes += chunk->data.left;
}

static bool read_events(struct scan *scan, const struct chunk *chunk)
{
    struct trace *trace = scan->trace;
    struct decoder event;
    if (!decoder_start(&event, chunk->data))
        return false;
    uint64_t first_ticks = event.ticks;
    bool shared = false;
    do {
        if (event.kind == PROF_TRACE_THREAD) {
            note_thread(trace, &event);
            shared = event.words[PROF_TRACE_THREAD_SHARED];
        } else if (event.kind == PROF_TRACE_GAP) {
            trace->lost_count += event.words[PROF_TRACE_GAP_LOST];
        } else {
            trace->event_count++;
            trace->has_own_calls |= !shared && event.kind == PROF_TRACE_ENTER;
        }
    } while (decoder_next(&event));
    if (event.data.failed)
        return false;
    note_chunk(scan, chunk, event.stream, first_ticks);
    if (event.ticks > trace->last_ticks)
        trace->last_ticks = event.ticks;
    return true;
}

static bool read_chunk(struct scan *scan, struct chunk *chunk)
{
    switch (chunk->type) {
    case PROF_CHUNK_TRACE_PART:
        return false;
    case PROF_CHUNK_TRACE_CLOCK:
        return read_clock(scan->trace, &chunk->data);
    case PROF_CHUNK_TRACE_DEFINITIONS:
        return read_definitions(scan->trace, &chunk->data);
    case PROF_CHUNK_TRACE_EVENTS:
        return read_events(scan, chunk);
    default:
        return true;
    }
}

static bool is_at_zeros(const struct scan *scan)
{
    static const char zeros[sizeof(struct prof_chunk_header)];
    char bytes[sizeof zeros];
    FILE *file = scan->container->file;
    bool found =
        fread(bytes, sizeof bytes, 1, file) == 1 && memcmp(bytes, zeros, sizeof zeros) == 0;
    fseeko(file, (off_t)scan->container->offset, SEEK_SET);
    return found;
}

static enum part_end scan_part(struct scan *scan)
{
    uint64_t start = scan->container->offset;
    for (bool begun = false;; begun = true) {
        if (scan->part_size && is_at_zeros(scan))
            return PART_FULL;
        struct chunk chunk;
        enum chunk_result result = container_next(scan->container, &chunk, scan->error);
        if (result != CHUNK_READ)
            return result == CHUNK_END ? PART_LAST : PART_DAMAGED;
        progress_show("checking the trace", chunk.offset, scan->file_size);
        if (!begun && chunk.type == PROF_CHUNK_TRACE_PART) {
            if (!read_part(scan, &chunk.data))
                return PART_DAMAGED;
        } else if (!begun ||
                   (scan->part_size && scan->container->offset - start > scan->part_size) ||
                   !read_chunk(scan, &chunk)) {
            error_set(scan->error, "corrupt at byte %" PRIu64 ": a malformed chunk", chunk.offset);
            return PART_DAMAGED;
        }
    }
}

static bool seek_part(struct scan *scan, unsigned slot)
{
    if (!scan->part_size || slot == PROF_TRACE_PART_LIMIT || scan->part_size >= scan->file_size)
        return false;
    uint64_t offset = sizeof(struct prof_file_header) + slot * scan->part_size;
    return offset < scan->file_size && container_seek(scan->container, offset, scan->error);
}

static bool scan_parts(struct scan *scan, const char *name)
{
    size_t earlier_parts = scan->trace->parts.count;
    bool ended = false;
    bool damaged = false;
    unsigned slot = 0;
    do {
        enum part_end end = scan_part(scan);
        progress_clear();
        if (scan->trace->parts.count == earlier_parts)
            return end == PART_DAMAGED ? false : FAIL(scan->error, "the trace has no contents");
        if (end == PART_DAMAGED)
            print_warning("%s: %s; showing what is intact", name, scan->error->text);
        ended |= end == PART_LAST;
        damaged |= end == PART_DAMAGED;
    } while (seek_part(scan, ++slot));
    if (!ended && !damaged)
        print_warning("%s: truncated, or its program has not ended; showing what is there", name);
    if (ended && !scan->part_size && scan->container->offset < scan->file_size)
        print_warning("%s: what follows byte %" PRIu64 " is skipped, as the trace ends there", name,
                      scan->container->offset);
    return true;
}

bool trace_add_file(struct trace *trace, const char *name, FILE *file, struct error *error)
{
    off_t size = fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : -1;
    if (size < 0 || fseeko(file, 0, SEEK_SET) != 0)
        return FAIL(error, "a trace is read twice, so it must be a file and not a pipe");
    struct trace_file *added = LIST_APPEND(&trace->files);
    added->name = pool_add(&trace->strings, name);
    if (!container_open(&added->container, file, error))
        return false;
    if (added->container.kind != PROF_FILE_TRACE)
        return FAIL(error, "%s",
                    added->container.kind == PROF_FILE_PROFILE
                        ? "a profile, not a trace; leave out --trace"
                        : "not a trace");
    struct scan scan = {.trace = trace,
                        .container = &added->container,
                        .file_size = (uint64_t)size,
                        .error = error};
    return scan_parts(&scan, name);
}
