/* Checks that the options agree, and fills in what they left open. */
#include "command/extension.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum status refuse_format(const struct request *request)
{
    char *formats = list_output_formats(request->query.view);
    enum status status = usage_error("--format=%s cannot show this view; choose from %s",
                                     request->format->name, formats);
    free(formats);
    return status;
}

bool request_uses_stdout(const struct request *request)
{
    return !request->output_path || strcmp(request->output_path, "-") == 0;
}

static size_t count_steps(const struct query *query, enum step_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < query->steps.count; i++)
        count += query->steps.items[i].kind == kind;
    return count;
}

static bool implies_tree(const struct request *request)
{
    const struct query *query = &request->query;
    return query->steps.count > count_steps(query, STEP_MIN_PERCENT) || query->unit != UNIT_TIME ||
           request->selection.by_thread;
}

bool request_wants_analysis(const struct request *request)
{
    return request->query.view || implies_tree(request) || request->base_path ||
           request->format->write != write_text;
}

static size_t count_inversions(const struct query *query)
{
    return count_steps(query, STEP_BACKTRACES) + count_steps(query, STEP_HOTSPOTS);
}

static enum view default_view(const struct request *request)
{
    enum view view = (enum view)request->format->default_view;
    if (count_inversions(&request->query) || (view & VIEW_FLAT && implies_tree(request)))
        return VIEW_TREE;
    return view;
}

static enum status check_steps(const struct query *query)
{
    size_t inversions = count_inversions(query);
    if (inversions > 1 || (inversions && query->view != VIEW_TREE))
        return usage_error("--backtraces and --hotspots give a tree of callers, from which no "
                           "further backtraces, graph or classes can be made");
    if (query->self && !inversions)
        return usage_error("--self goes with --backtraces");
    return STATUS_DONE;
}

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

/* Only a merged profile may replace one of its parts, since it still holds it. */
static bool would_overwrite_input(const struct request *request)
{
    struct stat output;
    if (request_uses_stdout(request) || stat(request->output_path, &output) != 0 ||
        !S_ISREG(output.st_mode))
        return false;
    bool merges = strcmp(request->format->name, "mon") == 0;
    for (size_t i = 0; i < request->inputs.count && !merges; i++)
        if (is_same_file(request->inputs.items[i], &output))
            return true;
    return is_same_file(request->base_path, &output) ||
           is_same_file(request->load.symbols.program, &output);
}

enum status request_settle(struct request *request)
{
    const struct output_format *format = request->format;
    struct query *query = &request->query;
    if (request->operands.count > 1)
        return usage_error("'%s' is one program too many; profiles are named with -m",
                           request->operands.items[1]);
    if (!query->view)
        query->view = default_view(request);
    if (!(format->views & query->view))
        return refuse_format(request);
    if (request->judge && !request->base_path)
        return usage_error("a threshold needs --diff");
    if (format->sums_only && request->base_path)
        return usage_error("--format=%s cannot hold a difference, as it has no negative amounts; "
                           "pprof, folded, svg and html can",
                           format->name);
    if (format->binary && request_uses_stdout(request) && isatty(STDOUT_FILENO))
        return usage_error("--format=%s is binary; name a file with --output", format->name);
    if (!request->inputs.count && !request->add_input)
        *LIST_APPEND(&request->inputs) = "mon.out";
    if (request->operands.count)
        request->load.symbols.program = request->operands.items[0];
    if (would_overwrite_input(request))
        return usage_error("--output: %s is an input, and would be lost", request->output_path);
    if (query->view == (VIEW_TREE | VIEW_FLAT)) {
        query->flat.statics = request->scope_letter != 'l';
        query->flat.demangle = true;
    }
    query->flat.statics |= request->scope_letter == 'g';
    query->no_statics = request->scope_letter == 'l';
    query->self |= count_steps(query, STEP_HOTSPOTS) != 0;
    query->spends_tree = format->spends_tree && !request->command;
    query->for_reading = format->for_reading;
    request->load.symbols.all_functions |= query->flat.zeros || format->needs_all_functions;
    request->selection.samples |= format->needs_samples;
    request->selection.no_tree = query->view == VIEW_FLAT && !format->needs_tree;
    return check_steps(query);
}
