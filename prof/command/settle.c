/* Checks that the options agree, and fills in what they left open. */
#include "command/destination.h"
#include "command/formats.h"

#include <elf.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool implies_tree(const struct query *query)
{
    return count_steps(query, ~FLAT_STEPS) || query->unit != UNIT_TIME || query->by_thread;
}

static bool has_format(const struct request *request, const char *name)
{
    return strcmp(request->format_name, name) == 0;
}

static bool wants_analysis(const struct request *request)
{
    return request->query.view || implies_tree(&request->query) ||
           count_steps(&request->query, RESHAPING_STEPS) || request->base_path ||
           !has_format(request, "text");
}

static bool check_actions(const struct request *request)
{
    const char *name = request->live.actions.items[0].name;
    if (!request->live.processes.count)
        return REFUSE("--%s needs --pid", name);
    if (wants_analysis(request) || request->inputs.count || request->output_path ||
        request->reads_trace || request->live.interval)
        return REFUSE("--%s acts on the process and shows no report; ask for that separately",
                      name);
    return true;
}

static bool check_live(const struct request *request)
{
    const struct live_request *live = &request->live;
    if (!live->processes.count && (live->children || live->interval))
        return REFUSE("--%s needs --pid", live->children ? "children" : "for");
    if (live->interval && (request->inputs.count || request->reads_trace))
        return REFUSE("--for shows running processes alone, and takes no files");
    return true;
}

static enum view default_view(const struct request *request)
{
    if (request->reads_trace && !wants_analysis(request) && !request->order_letter &&
        !request->scope_letter)
        return VIEW_EVENTS;
    enum view view = (enum view)find_output_format(request->format_name, 0)->default_view;
    if (count_steps(&request->query, INVERTING_STEPS) ||
        (view & VIEW_FLAT && implies_tree(&request->query)))
        return VIEW_TREE;
    return view;
}

static bool settle_format(struct request *request)
{
    const struct output_format *format =
        find_output_format(request->format_name, request->query.view);
    if (!format) {
        char *formats = list_output_formats(request->query.view);
        print_usage_error("--format=%s cannot show this view; choose from %s", request->format_name,
                          formats);
        free(formats);
        return false;
    }
    request->format = format;
    if (format->sums_only && request->base_path)
        return REFUSE("--format=%s cannot hold a difference, as it has no negative amounts; "
                      "pprof, folded, svg and html can",
                      format->name);
    if (request->serves && (!format->is_viewer || request->output_path))
        return REFUSE("--serve shows the viewer, and takes no --format or --output");
    return true;
}

static bool check_view(const struct request *request)
{
    const struct query *query = &request->query;
    if (query->view & TRACE_VIEWS && (query->steps.count || request->base_path))
        return REFUSE("the events of a trace cannot be combined with another view");
    if (query->view & (VIEW_SOURCE | VIEW_PROCESSES) && request->reads_trace)
        return REFUSE("a trace cannot be shown together with --annotate or --processes");
    if (query->view == VIEW_SOURCE && (count_steps(query, ~FLAT_STEPS) || query->by_thread))
        return REFUSE("--annotate is a view of its own, and goes with no other");
    if (query->view == VIEW_PROCESSES && (implies_tree(query) || request->scope_letter == 'l'))
        return REFUSE("--processes is a view of its own, and goes with no other");
    if (count_steps(query, RESHAPING_STEPS) &&
        (request->format->needs_everything || query->view == VIEW_PROCESSES))
        return REFUSE("--fold, --own-code and --group do not apply to source lines, processes, or "
                      "the formats gmon and mon");
    if (query->view == VIEW_LOCKS &&
        (count_steps(query, ~LOCK_STEPS) || query->by_thread || query->unit != UNIT_TIME ||
         request->selection.part == PART_CPU || thresholds_are_set(request->thresholds)))
        return REFUSE("--locks is a view of its own; it takes --thread, --remove, --fold, "
                      "--own-code, --group, --min-percent and --diff");
    if (count_steps(query, STEP_GROUP) > 1)
        return REFUSE("--group can be given only once");
    if (count_steps(query, RESHAPING_STEPS) && query->view == VIEW_FLAT &&
        request->scope_letter == 'l')
        return REFUSE("-l goes by addresses, which --fold, --own-code and --group do not keep");
    size_t inversions = count_steps(query, INVERTING_STEPS);
    if (inversions > 1 || (inversions && query->view != VIEW_TREE))
        return REFUSE("--backtraces and --hotspots give a tree of callers, from which no "
                      "further backtraces, graph or classes can be made");
    if (query->self && !inversions)
        return REFUSE("--self goes with --backtraces");
    if (thresholds_are_set(request->thresholds) && !request->base_path)
        return REFUSE("a threshold needs --diff");
    if (thresholds_are_set(request->thresholds) && request->serves)
        return REFUSE("a threshold cannot judge --serve; use --format=html");
    return true;
}

static bool is_same_file(const char *left, const char *right)
{
    struct stat one, other;
    return left && right && stat(left, &one) == 0 && stat(right, &other) == 0 &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* Leaves the first file as the only input; the others are read together with it. */
static bool settle_trace_files(struct request *request)
{
    const string_list *operands = &request->operands;
    string_list *inputs = &request->inputs;
    if (!operands->count && !inputs->count)
        return REFUSE("name a trace: prof --trace IN [OUT]");
    if (operands->count > (request->output_path ? 1 : 2))
        return REFUSE("'%s' is one file too many; further generations are named with -m",
                      operands->items[operands->count - 1]);
    const char *first = operands->count ? operands->items[0] : inputs->items[0];
    if (operands->count == 2)
        request->output_path = operands->items[1];
    if (!request->output_path && request->query.view == VIEW_EVENTS && has_format(request, "text"))
        request->output_path = pool_take(&request->strings, format_text("%s.fmt", first));
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i], first) != 0 && !is_same_file(inputs->items[i], first))
            *LIST_APPEND(&request->trace.generations) = inputs->items[i];
    inputs->count = 0;
    *LIST_APPEND(inputs) = request->trace.first = first;
    return true;
}

static bool settle_files(struct request *request)
{
    if (request->reads_trace)
        return settle_trace_files(request);
    if (request->operands.count > 1)
        return REFUSE("'%s' is one program too many; profiles are named with -m",
                      request->operands.items[1]);
    if (request->operands.count)
        request->load.symbols.program = request->operands.items[0];
    request->reads_run = !request->inputs.count && !request->live.processes.count;
    if (request->reads_run)
        *LIST_APPEND(&request->inputs) = "mon.out";
    return true;
}

/* `prof --trace t0.out t1.out` is an easy slip, and so is naming the program as other views do. */
static bool check_output_of_trace(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return true;
    unsigned char head[INPUT_HEAD_SIZE];
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    if (is_trace(head, size))
        return REFUSE("%s is a trace, and would be overwritten; further generations are named "
                      "with -m",
                      path);
    if (size >= SELFMAG && memcmp(head, ELFMAG, SELFMAG) == 0)
        return REFUSE("%s is a program, and would be overwritten; a trace reads without it", path);
    return true;
}

static bool check_destination(const struct request *request)
{
    const char *path = request->output_path;
    if (writes_to_stdout(request))
        return !request->format->binary || !isatty(STDOUT_FILENO) ||
               REFUSE("--format=%s is binary; name a file with --output", request->format_name);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (request->reads_trace && !check_output_of_trace(path))
        return false;
    bool is_input =
        is_same_file(path, request->base_path) || is_same_file(path, request->load.symbols.program);
    /* Only a merged profile may replace one of its parts, since it still holds it. */
    for (size_t i = 0; i < request->inputs.count && !has_format(request, "mon"); i++)
        is_input |= is_same_file(path, request->inputs.items[i]);
    return !is_input || REFUSE("--output: %s is an input, and would be lost", path);
}

static void settle_query(struct request *request)
{
    struct query *query = &request->query;
    bool is_system_v =
        query->view == VIEW_FLAT && !request->reads_trace && !count_steps(query, STEP_GROUP);
    query->no_statics = request->scope_letter == 'l' && query->view != VIEW_SOURCE;
    if (query->no_statics)
        query->flat.rule = RULE_NEIGHBOUR;
    else if (request->scope_letter == 'g' || !is_system_v)
        query->flat.rule = RULE_SELF;
    if (has_format(request, "text"))
        query->flat.demangle = !request->output.mangled;
    else
        query->flat.demangle |= query->view != VIEW_FLAT;
    query->flat.shorten =
        has_format(request, "text") && query->flat.demangle && !request->output.full_names;
    order_steps(query);
    query->self |= count_steps(query, STEP_HOTSPOTS) != 0;
    query->spends_tree = request->format->spends_tree && !thresholds_are_set(request->thresholds);
    query->for_reading = request->format->for_reading;
}

static void settle_selection(struct request *request)
{
    const struct output_format *format = request->format;
    const struct query *query = &request->query;
    struct selection *selection = &request->selection;
    request->load.symbols.all_functions =
        query->flat.zeros || format->needs_everything || request->serves_editor;
    selection->samples = format->needs_everything || format->is_viewer;
    selection->shared_lines = request->serves_editor;
    selection->no_tree = (query->view == VIEW_FLAT || query->view == VIEW_PROCESSES) &&
                         !format->needs_everything && !format->is_viewer &&
                         !count_steps(query, FOLDING_STEPS) &&
                         !thresholds_are_set(request->thresholds);
    selection->by_thread = query->by_thread || format->is_viewer;
    /* A difference has no timeline, nor have two traces one between them. */
    selection->timeline = format->is_viewer && !request->base_path && request->inputs.count <= 1;
    selection->spread = query->view == VIEW_PROCESSES;
    selection->spread_parts = selection->spread && (request->base_path || request->live.interval);
}

static bool check_editor(const struct request *request)
{
    if (request->query.view || request->query.steps.count || implies_tree(&request->query) ||
        request->format_name || request->output_path || request->serves || request->base_path ||
        request->reads_trace || request->indents || request->live.processes.count)
        return REFUSE("--lsp reads profiles for an editor, and takes no view, format or process");
    return true;
}

bool request_settle(struct request *request)
{
    if (request->serves_editor && !check_editor(request))
        return false;
    if (!request->format_name)
        request->format_name = request->serves || request->serves_editor ? "html" : "text";
    request->reads_trace |= request->indents;
    if (request->live.actions.count)
        return check_actions(request);
    if (!request->query.view)
        request->query.view = default_view(request);
    request->reads_trace |= (request->query.view & TRACE_VIEWS) != 0;
    if (!check_live(request) || !settle_format(request) || !check_view(request) ||
        !settle_files(request) || !check_destination(request))
        return false;
    request->output.base_name = request->base_path;
    settle_query(request);
    settle_selection(request);
    return true;
}
