#include "base/text.h"
#include "base/number.h"
#include "trace/views.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { BUFFER_SIZE = 64 << 10, FRACTION_START = sizeof "00:00:00", FRACTION_DIGITS = 9 };

/* Most lines repeat the previous origin but for its fraction, and a function's earlier lead. */
struct piece {
    char *text;
    size_t size;
};

struct writer {
    const struct trace *trace;
    struct trace_window window;
    uint64_t origin; /* since the epoch */
    FILE *out;
    uint64_t *depths;     /* of each thread; NULL unless lines are indented */
    struct piece *pieces; /* for each definition's entry and exit without values */
    struct {
        char text[64];
        size_t size;
        uint64_t second;
        uint32_t thread;
    } last;
    size_t used;
    char buffer[BUFFER_SIZE + PROF_LINE_LIMIT];
};

/* Bytes that are not UTF-8 could steer a terminal, so they are escaped as control bytes were. */
static void make_printable(struct prof_line *line, size_t start)
{
    size_t plain = start;
    while (plain < line->size && (unsigned char)line->data[plain] < 0x80)
        plain++;
    if (plain == line->size)
        return;
    prof_line_terminate(line);
    char *text = printable(line->data + start);
    line->size = start;
    prof_line_string(line, text);
    free(text);
}

static void put_origin(struct writer *writer, struct prof_line *line,
                       const struct trace_event *event)
{
    uint64_t time = writer->origin + (uint64_t)event->time;
    uint64_t second = time / NANOSECONDS_PER_SECOND;
    if (!writer->last.size || second != writer->last.second ||
        event->thread != writer->last.thread) {
        struct prof_line origin = {writer->last.text, 0, sizeof writer->last.text};
        prof_line_origin(&origin, time, writer->trace->threads.items[event->thread].id);
        writer->last.size = origin.size;
        writer->last.second = second;
        writer->last.thread = event->thread;
    }
    memcpy(line->data, writer->last.text, sizeof writer->last.text);
    line->size = writer->last.size;
    uint32_t fraction = (uint32_t)(time % NANOSECONDS_PER_SECOND);
    for (int digit = FRACTION_DIGITS; digit--; fraction /= 10)
        line->data[FRACTION_START + digit] = (char)('0' + fraction % 10);
}

static bool ends_outline(const struct trace_event *gap)
{
    return gap->words.next[PROF_TRACE_GAP_OUTLINE] == PROF_TRACE_OUTLINE_ENDS;
}

static void put_gap(struct prof_line *line, const struct trace_event *event)
{
    size_t start = line->size;
    bool wraps = ends_outline(event);
    prof_line_string(line, wraps ? "wrap.0" : "lost");
    prof_line_pad(line, start, PROF_LINE_TRACEPOINT_WIDTH);
    if (wraps)
        prof_line_string(line, " - up to here, only the calls still under way were kept");
    else
        prof_line_format(line, " - %lu events lost", event->words);
}

static void put_event(struct writer *writer, struct prof_line *line,
                      const struct trace_event *event, uint64_t depth)
{
    bool is_plain = !depth && !event->words.count && event->kind <= PROF_TRACE_EXIT;
    struct piece *piece =
        &writer->pieces[2 * event->definition->index + (event->kind == PROF_TRACE_EXIT)];
    size_t start = line->size;
    if (is_plain && piece->text && piece->size < line->capacity - start) {
        memcpy(line->data + start, piece->text, piece->size);
        line->size += piece->size;
        return;
    }
    prof_line_lead(line, &event->definition->label, event->kind, depth);
    prof_line_message(line, &event->definition->label, event->kind, event->words);
    make_printable(line, start);
    if (!is_plain || piece->text)
        return;
    piece->size = line->size - start;
    piece->text = memcpy(allocate(piece->size, 1), line->data + start, piece->size);
}

/* Returns the depth of the event's own line. */
static uint64_t follow_depth(uint64_t *depth, const struct trace_event *event)
{
    uint64_t closed = prof_trace_closes(event->kind);
    uint64_t opened = prof_trace_opens(event->kind);
    if (event->kind == PROF_TRACE_GAP) {
        closed = event->words.next[PROF_TRACE_GAP_CLOSED];
        opened = event->words.next[PROF_TRACE_GAP_OPENED];
    }
    uint64_t own = closed < *depth ? *depth - closed : 0;
    *depth = own + opened;
    return own;
}

static void write_event(const struct trace_event *event, void *context)
{
    struct writer *writer = context;
    uint64_t depth = 0;
    if (writer->depths && !(event->shared && writer->trace->has_own_calls))
        depth = follow_depth(&writer->depths[event->thread], event);
    bool is_gap = event->kind == PROF_TRACE_GAP;
    if (event->time < writer->window.from ||
        (is_gap && !event->words.next[PROF_TRACE_GAP_LOST] && !ends_outline(event)))
        return;
    struct prof_line line = {writer->buffer + writer->used, 0, PROF_LINE_LIMIT};
    put_origin(writer, &line, event);
    if (is_gap)
        put_gap(&line, event);
    else
        put_event(writer, &line, event, depth);
    prof_line_end(&line);
    writer->used += line.size;
    if (writer->used >= BUFFER_SIZE) {
        fwrite(writer->buffer, 1, writer->used, writer->out);
        writer->used = 0;
    }
}

static uint64_t first_time(const struct trace *trace)
{
    return trace->start_time + (uint64_t)trace_time(trace, trace->first_ticks);
}

void trace_write_text(struct trace *trace, struct trace_window window, bool indents, FILE *out)
{
    struct writer *writer = allocate(1, sizeof *writer);
    writer->trace = trace;
    writer->window = window;
    writer->origin = first_time(trace);
    writer->out = out;
    writer->depths = indents ? allocate(trace->threads.count, sizeof *writer->depths) : NULL;
    writer->pieces = allocate(2 * trace->definitions.count, sizeof *writer->pieces);
    trace_merge(trace, window.to, write_event, writer);
    fwrite(writer->buffer, 1, writer->used, out);
    for (size_t i = 0; i < 2 * trace->definitions.count; i++)
        free(writer->pieces[i].text);
    free(writer->pieces);
    free(writer->depths);
    free(writer);
}

void trace_write_summary(const struct trace *trace, FILE *out)
{
    time_t seconds = (time_t)(first_time(trace) / NANOSECONDS_PER_SECOND);
    struct tm date;
    char start[sizeof "yyyy-mm-dd hh:mm:ss"] = "";
    if (gmtime_r(&seconds, &date))
        strftime(start, sizeof start, "%F %T", &date);
    fputs("program: ", out);
    write_printable(out, trace->program);
    fprintf(out, " (process %" PRIu64 ")\nwritten for: ", trace->pid);
    write_printable(out, trace->reason);
    fprintf(out, "\nfirst event: %s UTC\nduration: %.9f s\n", start,
            seconds_of(trace_duration(trace)));
    fprintf(out, "events: %" PRIu64 "\nlost: %" PRIu64 "\n", trace->event_count, trace->lost_count);
    for (size_t i = 0; i < trace->threads.count; i++) {
        fprintf(out, "thread %zu: %" PRIu64 " ", i + 1, trace->threads.items[i].id);
        write_printable(out, trace->threads.items[i].name);
        fputc('\n', out);
    }
}
