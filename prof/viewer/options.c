/* --format=html and --serve. */
#include "command/extension.h"
#include "viewer/data.h"
#include "viewer/page.h"
#include "viewer/server.h"

static bool serving;
static uint16_t port;

static void add_to_timeline(const struct trace_call *call, void *timeline)
{
    timeline_add(timeline, *call);
}

/* Gives the page's data, or NULL after a message. */
static char *load_data(const struct request *request, enum load_result *result)
{
    struct timeline timeline = {0};
    struct loaded loaded;
    /* A difference has no timeline, nor have two traces one between them. */
    if (!request->base_path && request->inputs.count <= 1)
        trace_observe_calls(add_to_timeline, &timeline);
    request_load(request, &loaded);
    trace_observe_calls(NULL, NULL);
    *result = loaded.result;
    char *data = NULL;
    if (loaded.result != LOAD_NOTHING) {
        struct page_contents contents = {&loaded.profile, &request->query, &timeline, serving};
        struct error error;
        data = page_data(&contents, &error);
        if (!data)
            print_error("%s", error.text);
        if (request->summary)
            write_summary(&loaded.profile, stderr);
    }
    timeline_free(&timeline);
    loaded_free(&loaded);
    return data;
}

static enum status write_page(struct request *request)
{
    enum load_result result;
    char *data = load_data(request, &result);
    bool written = data && request_open_output(request);
    if (written) {
        char *page = page_with_data(data);
        fputs(page, request->output.stream);
        free(page);
        written = request_close_output(request);
    }
    free(data);
    return written && result == LOAD_COMPLETE ? STATUS_DONE : STATUS_BAD_INPUT;
}

static char *load_for_server(void *request)
{
    enum load_result result;
    return load_data(request, &result);
}

static enum status run_viewer(struct request *request)
{
    if (serving && (request->format->command != run_viewer || request->output_path))
        return usage_error("--serve shows the viewer, and takes no --format or --output");
    enum status status = request_settle(request);
    if (status != STATUS_DONE)
        return status;
    request->selection.by_thread = true;
    if (serving)
        return serve_viewer(port, (struct server_source){load_for_server, request});
    return write_page(request);
}

static bool choose_serving(struct request *request, const struct option_entry *option,
                           const char *argument, struct error *error)
{
    (void)option;
    char *end = "";
    long number = argument ? strtol(argument, &end, 10) : 0;
    if (*end || number < 0 || number > UINT16_MAX)
        return FAIL(error, "'%s' is not a port from 0 to %d", argument, UINT16_MAX);
    serving = true;
    port = (uint16_t)number;
    /* Another command, such as that of --trace, comes to us through the format. */
    request->format = find_output_format("html");
    if (!request->command)
        request->command = run_viewer;
    return true;
}

static const struct option_entry options[] = {
    {.name = "serve",
     .argument = "PORT",
     .optional = true,
     .help = "serve what --format=html writes on 127.0.0.1, and print its address; the page can "
             "reload",
     .apply = choose_serving},
    {0},
};

static const struct output_format formats[] = {
    {.name = "html",
     .views = VIEW_FLAT | VIEW_TREE | VIEW_GRAPH | VIEW_CLASSES,
     .default_view = VIEW_TREE | VIEW_FLAT,
     .needs_tree = true,
     .command = run_viewer},
    {0},
};

PROF_EXTENSION(viewer, .heading = "The viewer", .rank = 55, .options = options, .outputs = formats);
