#include "base/json.h"
#include "trace/calls.h"
#include "trace/views.h"

#include <inttypes.h>

/* Beyond about this many, a browser runs out of memory. */
enum { COMFORTABLE_EVENT_COUNT = 5000000 };

struct writer {
    const struct trace *trace;
    FILE *out;
    char **names; /* of definitions, as JSON; made when first needed */
    uint64_t count;
};

static const char *name_of(struct writer *writer, const struct trace_definition *definition)
{
    char **name = &writer->names[definition->index];
    if (*name)
        return *name;
    size_t size;
    FILE *stream = open_memstream(name, &size);
    if (!stream)
        out_of_memory();
    char *text = trace_function_name(definition);
    json_write_string(stream, text);
    free(text);
    if (fclose(stream) != 0)
        out_of_memory();
    return *name;
}

static void begin_event(struct writer *writer, const char *phase, uint32_t thread, int64_t time)
{
    writer->count++;
    fprintf(writer->out,
            ",\n{\"ph\":\"%s\",\"pid\":%" PRIu64 ",\"tid\":%" PRIu64 ",\"ts\":%" PRId64 ".%03d",
            phase, writer->trace->pid, writer->trace->threads.items[thread].id, time / 1000,
            (int)(time % 1000));
}

static void write_values(FILE *out, const char *key, struct prof_trace_words words)
{
    char text[PROF_LINE_LIMIT];
    struct prof_line line = {text, 0, sizeof text};
    prof_line_values(&line, words);
    fprintf(out, "\"%s\":", key);
    json_write_string(out, prof_line_terminate(&line));
    fputc(',', out);
}

static void write_span(const struct trace_span *span, void *context)
{
    struct writer *writer = context;
    const struct trace_frame *frame = &span->frames[span->depth];
    int64_t duration = span->end - span->start;
    begin_event(writer, "X", span->thread, span->start);
    fprintf(writer->out, ",\"dur\":%" PRId64 ".%03d,\"cat\":\"%s\",\"name\":%s", duration / 1000,
            (int)(duration % 1000),
            frame->definition->label.subject == PROF_TRACE_MARK ? "mark" : "mt",
            name_of(writer, frame->definition));
    if (frame->arguments.count || span->result.count || !span->is_whole) {
        fputs(",\"args\":{", writer->out);
        if (frame->arguments.count)
            write_values(writer->out, "arguments", frame->arguments);
        if (span->result.count)
            write_values(writer->out, "result", span->result);
        fprintf(writer->out, "\"whole\":%s}", span->is_whole ? "true" : "false");
    }
    fputc('}', writer->out);
}

static void write_instant(const struct trace_event *event, void *context)
{
    struct writer *writer = context;
    if (!event->definition && !event->words.next[PROF_TRACE_GAP_LOST])
        return;
    char text[PROF_LINE_LIMIT];
    struct prof_line line = {text, 0, sizeof text};
    if (event->definition)
        prof_line_message(&line, &event->definition->label, event->kind, event->words);
    else
        prof_line_format(&line, "%lu events lost", event->words);
    begin_event(writer, "i", event->thread, event->time);
    fputs(",\"s\":\"t\",\"cat\":", writer->out);
    json_write_string(writer->out, event->definition ? event->definition->label.component : "lost");
    fputs(",\"name\":", writer->out);
    json_write_string(writer->out, prof_line_terminate(&line));
    fputc('}', writer->out);
}

static void write_names(const struct trace *trace, FILE *out)
{
    fprintf(out, "{\"ph\":\"M\",\"pid\":%" PRIu64 ",\"name\":\"process_name\",\"args\":{\"name\":",
            trace->pid);
    json_write_string(out, trace->program);
    fputs("}}", out);
    for (size_t i = 0; i < trace->threads.count; i++) {
        const struct trace_thread *thread = &trace->threads.items[i];
        if (!thread->selected)
            continue;
        fprintf(out,
                ",\n{\"ph\":\"M\",\"pid\":%" PRIu64 ",\"tid\":%" PRIu64
                ",\"name\":\"thread_name\",\"args\":{\"name\":",
                trace->pid, thread->id);
        json_write_string(out, thread->name);
        fputs("}}", out);
    }
}

void trace_write_chrome(struct trace *trace, struct trace_window window, FILE *out)
{
    struct writer writer = {trace, out, allocate(trace->definitions.count, sizeof(char *)), 0};
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", out);
    write_names(trace, out);
    trace_visit_calls(trace, window,
                      &(struct call_visitor){write_span, write_instant, true, &writer});
    fputs("\n]}\n", out);
    if (writer.count > COMFORTABLE_EVENT_COUNT)
        print_warning("%" PRIu64 " events may be more than a browser can open; --window and "
                      "--thread select fewer",
                      writer.count);
    for (size_t i = 0; i < trace->definitions.count; i++)
        free(writer.names[i]);
    free((void *)writer.names);
}
