/* The views that are made from the events of a trace, and not from a profile. */
#include "command/tasks.h"

#include "command/destination.h"
#include "command/formats.h"
#include "trace/views.h"

#include <string.h>

static bool has_format(const struct request *request, const char *name)
{
    return strcmp(request->format->name, name) == 0;
}

static void write_view(const struct request *request, struct trace *trace)
{
    FILE *out = request->output.stream;
    struct trace_window window = request->trace.window;
    if (has_format(request, "chrome"))
        trace_write_chrome(trace, window, out);
    else if (request->query.view == VIEW_EVENTS)
        trace_write_text(trace, window, request->indents, out);
    else if (has_format(request, "text"))
        trace_write_latency(trace, window, LATENCY_TEXT, &request->output);
    else
        trace_write_latency(trace, window, has_format(request, "json") ? LATENCY_JSON : LATENCY_CSV,
                            &request->output);
    if (request->summary)
        trace_write_summary(trace, stderr);
    if (!trace->event_count)
        print_warning("the trace holds no events");
}

enum status show_trace(struct request *request)
{
    struct opened_trace opened = {0};
    struct error error;
    bool shown = trace_open(&opened, &request->trace, request->selection.thread, &error);
    if (!shown)
        print_error("%s", error.text);
    if (shown && (shown = open_destination(request))) {
        write_view(request, &opened.trace);
        shown = close_destination(request);
    }
    trace_close(&opened);
    return shown ? STATUS_DONE : STATUS_BAD_INPUT;
}
