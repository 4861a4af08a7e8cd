/* --trace and its options. */
#include "base/number.h"
#include "command/extension.h"
#include "trace/load.h"
#include "trace/views.h"

#include <ctype.h>
#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum flag { FLAG_TRACE, FLAG_LATENCY, FLAG_INDENT };

static struct {
    bool latency;
    bool indents;
    struct trace_window window;
    const char *first;
    string_list generations; /* the files to read together with the first */
} asked = {.window = {0, INT64_MAX}};

struct opened {
    struct trace trace;
    LIST(FILE *) streams;
};

static bool add_path(struct opened *opened, const char *path, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    *LIST_APPEND(&opened->streams) = file;
    return trace_add_file(&opened->trace, path, file, error) ||
           FAIL(error, "%s: %s", path, error->text);
}

static bool add_generations(struct opened *opened, const char *threads, struct error *error)
{
    bool is_first = asked.first && strcmp(opened->trace.files.items[0].name, asked.first) == 0;
    for (size_t i = 0; is_first && i < asked.generations.count; i++)
        if (!add_path(opened, asked.generations.items[i], error))
            return false;
    if (!trace_settle(&opened->trace, threads, error))
        return false;
    if (asked.window.from > trace_duration(&opened->trace))
        print_warning("the window starts after the trace, which lasts %.9f s",
                      seconds_of(trace_duration(&opened->trace)));
    return true;
}

static void close_opened(struct opened *opened)
{
    trace_free(&opened->trace);
    for (size_t i = 0; i < opened->streams.count; i++)
        fclose(opened->streams.items[i]);
    free((void *)opened->streams.items);
}

static bool recognises(const unsigned char *head, size_t size)
{
    return container_kind(head, size) == PROF_FILE_TRACE;
}

static bool read_as_profile(struct loader *loader, const char *path, FILE *file,
                            struct error *error)
{
    struct opened opened = {0};
    bool read =
        trace_add_file(&opened.trace, path, file, error) && add_generations(&opened, NULL, error);
    if (read)
        trace_fill_profile(&opened.trace, asked.window, loader->profile);
    close_opened(&opened);
    return read;
}

static bool is_same_file(const char *left, const char *right)
{
    struct stat one, other;
    return stat(left, &one) == 0 && stat(right, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

/* Leaves the first file as the request's only input, and the others in asked.generations. */
static enum status sort_out_files(struct request *request)
{
    string_list *operands = &request->operands;
    string_list *inputs = &request->inputs;
    if (!operands->count && !inputs->count)
        return usage_error("name a trace: prof --trace IN [OUT]");
    if (operands->count > (request->output_path ? 1 : 2))
        return usage_error("'%s' is one file too many; further generations are named with -m",
                           operands->items[operands->count - 1]);
    const char *first = operands->count ? operands->items[0] : inputs->items[0];
    if (operands->count == 2)
        request->output_path = operands->items[1];
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i], first) != 0 && !is_same_file(inputs->items[i], first))
            *LIST_APPEND(&asked.generations) = inputs->items[i];
    operands->count = inputs->count = 0;
    *LIST_APPEND(inputs) = asked.first = first;
    return STATUS_DONE;
}

/* `prof --trace t0.out t1.out` is an easy slip, and so is naming the program as other views do. */
static enum status protect_inputs(const char *path)
{
    struct stat status;
    FILE *file =
        path && stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return STATUS_DONE;
    unsigned char head[INPUT_HEAD_SIZE];
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    if (recognises(head, size))
        return usage_error("%s is a trace, and would be overwritten; further generations are "
                           "named with -m",
                           path);
    if (size >= SELFMAG && memcmp(head, ELFMAG, SELFMAG) == 0)
        return usage_error("%s is a program, and would be overwritten; a trace reads without it",
                           path);
    return STATUS_DONE;
}

static bool has_format(const struct request *request, const char *name)
{
    return strcmp(request->format->name, name) == 0;
}

static void write_view(const struct request *request, struct trace *trace)
{
    FILE *out = request->output.stream;
    if (has_format(request, "chrome"))
        trace_write_chrome(trace, asked.window, out);
    else if (!asked.latency)
        trace_write_text(trace, asked.window, asked.indents, out);
    else if (has_format(request, "text"))
        trace_write_latency(trace, asked.window, LATENCY_TEXT, out);
    else
        trace_write_latency(trace, asked.window,
                            has_format(request, "json") ? LATENCY_JSON : LATENCY_CSV, out);
    if (request->summary)
        trace_write_summary(trace, stderr);
    if (!trace->event_count)
        print_warning("the trace holds no events");
}

static enum status show_events(struct request *request)
{
    struct opened opened = {0};
    struct error error;
    char *default_path = format_text("%s.fmt", request->inputs.items[0]);
    if (!request->output_path && !asked.latency && has_format(request, "text"))
        request->output_path = default_path;
    bool shown = add_path(&opened, request->inputs.items[0], &error) &&
                 add_generations(&opened, request->selection.thread, &error);
    if (!shown)
        print_error("%s", error.text);
    if (shown && (shown = request_open_output(request))) {
        write_view(request, &opened.trace);
        shown = request_close_output(request);
    }
    close_opened(&opened);
    request->output_path = NULL;
    free(default_path);
    return shown ? STATUS_DONE : STATUS_BAD_INPUT;
}

static enum status choose_view(struct request *request)
{
    bool is_timeline = has_format(request, "chrome");
    if ((asked.latency || is_timeline) && (request->query.view || request->query.steps.count))
        return usage_error("%s cannot be combined with another view",
                           asked.latency ? "--latency" : "--format=chrome");
    if (asked.latency && !has_format(request, "text") && !has_format(request, "json") &&
        !has_format(request, "csv"))
        return usage_error("--latency can be shown as text, json or csv");
    bool wants_table = request->order_letter || request->scope_letter;
    if (asked.latency || is_timeline || !(wants_table || request_wants_analysis(request)))
        return show_events(request);
    if (!request->scope_letter)
        request->scope_letter = 'g';
    return request->format->command ? request->format->command(request) : run_report(request);
}

static enum status run_trace(struct request *request)
{
    enum status status = sort_out_files(request);
    if (status == STATUS_DONE)
        status = protect_inputs(request->output_path);
    if (status == STATUS_DONE)
        status = choose_view(request);
    free((void *)asked.generations.items);
    asked.generations = (string_list){0};
    return status;
}

static bool set_flag(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error)
{
    (void)argument;
    (void)error;
    request->command = run_trace;
    asked.latency |= option->value == FLAG_LATENCY;
    asked.indents |= option->value == FLAG_INDENT;
    return true;
}

/* Leaves the time alone if there is no number. */
static bool scan_time(const char **cursor, int64_t *time)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"", 1e9}};
    if (!isdigit((unsigned char)**cursor))
        return true;
    double value = 0;
    for (; isdigit((unsigned char)**cursor); ++*cursor)
        value = 10 * value + (**cursor - '0');
    double scale = 1;
    for (*cursor += **cursor == '.'; isdigit((unsigned char)**cursor); ++*cursor) {
        value = 10 * value + (**cursor - '0');
        scale *= 10;
    }
    size_t unit = 0;
    while (strncmp(*cursor, units[unit].name, strlen(units[unit].name)) != 0)
        unit++;
    *cursor += strlen(units[unit].name);
    value = value * units[unit].size / scale + 0.5;
    *time = value < 0x1p62 ? (int64_t)value : INT64_MAX;
    return *time < INT64_MAX;
}

static bool set_window(struct request *request, const struct option_entry *option,
                       const char *argument, struct error *error)
{
    (void)request;
    (void)option;
    const char *cursor = argument;
    asked.window = TRACE_WHOLE_WINDOW;
    if (!scan_time(&cursor, &asked.window.from) || *cursor++ != '-' ||
        !scan_time(&cursor, &asked.window.to) || *cursor || asked.window.from > asked.window.to)
        return FAIL(error, "'%s' is not FROM-TO, as in 1.5s-1600ms, 2s- or -500us", argument);
    return true;
}

static const struct option_entry options[] = {
    {.name = "trace",
     .help = "the operands are IN [OUT]: write the trace IN as text to OUT (IN.fmt; - for stdout), "
             "or show any other view of it; -m adds generations",
     .apply = set_flag,
     .value = FLAG_TRACE},
    {.name = "indent", .help = "indent the text by depth", .apply = set_flag, .value = FLAG_INDENT},
    {.name = "latency",
     .help = "percentiles of the duration of each function's calls",
     .apply = set_flag,
     .value = FLAG_LATENCY},
    {.name = "window",
     .argument = "FROM-TO",
     .help = "only this time after the first event, as in 1.5s-1600ms",
     .apply = set_window},
    {0},
};

static const struct input_format inputs[] = {
    {"trace", recognises, read_as_profile, .must_be_named = true}, {0}};
static const struct output_format outputs[] = {{.name = "chrome", .command = run_trace}, {0}};

PROF_EXTENSION(trace, .heading = "Traces", .rank = 50, .options = options, .inputs = inputs,
               .outputs = outputs);
