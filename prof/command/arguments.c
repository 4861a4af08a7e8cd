#include "command/arguments.h"

#include "command/formats.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static bool read_whole_number(struct given given, long least, long most, long *number)
{
    char *end;
    *number = strtol(given.argument, &end, 10);
    return (!*end && *number >= least && *number <= most) ||
           FAIL(given.error, "'%s' is not a whole number from %ld to %ld", given.argument, least,
                most);
}

static bool read_percentage(const char *text, double *percent)
{
    char *end;
    *percent = strtod(text, &end);
    return end != text && (!*end || strcmp(end, "%") == 0) && isfinite(*percent) && *percent >= 0;
}

/* Leaves the time alone if there is no number. */
static bool scan_time(const char **cursor, int64_t *time)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"", 1e9}};
    if (!isdigit((unsigned char)**cursor))
        return true;
    char *end;
    double value = strtod(*cursor, &end);
    size_t unit = 0;
    while (strncmp(end, units[unit].name, strlen(units[unit].name)) != 0)
        unit++;
    *cursor = end + strlen(units[unit].name);
    value = value * units[unit].size + 0.5;
    *time = value < 0x1p62 ? (int64_t)value : INT64_MAX;
    return *time < INT64_MAX;
}

static void *member_of(struct request *request, struct given given)
{
    return (char *)request + given.option->value;
}

bool set_flag(struct request *request, struct given given)
{
    *(bool *)member_of(request, given) = true;
    return true;
}

bool set_text(struct request *request, struct given given)
{
    *(const char **)member_of(request, given) = given.argument;
    return true;
}

bool set_threshold(struct request *request, struct given given)
{
    return read_percentage(given.argument, member_of(request, given)) ||
           FAIL(given.error, "'%s' is not a percentage of 0 or more", given.argument);
}

static void replace_letter(char *earlier, char letter)
{
    if (*earlier && *earlier != letter)
        print_warning("-%c overrides -%c", letter, *earlier);
    *earlier = letter;
}

bool set_order(struct request *request, struct given given)
{
    replace_letter(&request->order_letter, given.option->letter);
    request->query.flat.order = (enum flat_order)given.option->value;
    return true;
}

bool set_addresses(struct request *request, struct given given)
{
    replace_letter(&request->address_letter, given.option->letter);
    request->output.addresses = (enum address_base)given.option->value;
    return true;
}

bool set_scope(struct request *request, struct given given)
{
    replace_letter(&request->scope_letter, given.option->letter);
    return true;
}

bool add_input(struct request *request, struct given given)
{
    *LIST_APPEND(&request->inputs) = given.argument;
    return true;
}

bool set_format(struct request *request, struct given given)
{
    request->format_name = given.argument;
    if (find_output_format(given.argument, 0))
        return true;
    char *formats = list_output_formats(0);
    error_set(given.error, "unknown format '%s'; choose from %s", given.argument, formats);
    free(formats);
    return false;
}

bool choose_view(struct request *request, struct given given)
{
    enum { MADE_FROM_TREE = VIEW_GRAPH | VIEW_CLASSES };
    struct query *query = &request->query;
    enum view view = (enum view)given.option->value;
    if (view == VIEW_TREE && query->view & MADE_FROM_TREE)
        return true;
    if (query->view && query->view != view && !(query->view == VIEW_TREE && view & MADE_FROM_TREE))
        return FAIL(given.error,
                    "cannot be shown together with the view that an earlier option chose");
    query->view = view;
    query->focus = given.argument;
    return true;
}

bool add_step(struct request *request, struct given given)
{
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = (enum step_kind)given.option->value, .pattern = given.argument};
    return true;
}

bool add_depth(struct request *request, struct given given)
{
    long depth;
    if (!read_whole_number(given, 1, INT32_MAX, &depth))
        return false;
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = STEP_DEPTH, .depth = (uint32_t)depth};
    return true;
}

bool add_grouping(struct request *request, struct given given)
{
    for (enum grouping grouping = 0; grouping < GROUP_COUNT; grouping++) {
        if (strcmp(given.argument, grouping_names[grouping]) != 0)
            continue;
        *LIST_APPEND(&request->query.steps) = (struct step){STEP_GROUP, .grouping = grouping};
        return true;
    }
    error_set(given.error, "unknown value '%s'; choose from", given.argument);
    for (enum grouping grouping = 0; grouping < GROUP_COUNT; grouping++)
        error_set(given.error, "%s%s %s", given.error->text, grouping ? "," : "",
                  grouping_names[grouping]);
    return false;
}

bool add_min_percent(struct request *request, struct given given)
{
    double percent;
    if (!read_percentage(given.argument, &percent) || percent > 100)
        return FAIL(given.error, "'%s' is not a number from 0 to 100", given.argument);
    request->query.flat.min_percent = percent;
    *LIST_APPEND(&request->query.steps) =
        (struct step){.kind = STEP_MIN_PERCENT, .percent = percent};
    return true;
}

bool set_unit(struct request *request, struct given given)
{
    if (!given.argument)
        request->query.unit = UNIT_BYTES;
    else if (strcmp(given.argument, "live") == 0)
        request->query.unit = UNIT_LIVE_BYTES;
    else if (strcmp(given.argument, "peak") == 0)
        request->query.unit = UNIT_PEAK_BYTES;
    else if (strcmp(given.argument, "temporary") == 0)
        request->query.unit = UNIT_TEMPORARY_BYTES;
    else
        return FAIL(given.error, "unknown value '%s'; use live, peak or temporary", given.argument);
    return true;
}

bool set_part(struct request *request, struct given given)
{
    enum time_part part = (enum time_part)given.option->value;
    if (request->selection.part != PART_ALL && request->selection.part != part)
        return FAIL(given.error,
                    "--cpu and --waiting exclude each other; with neither, both count");
    request->selection.part = part;
    return true;
}

bool set_window(struct request *request, struct given given)
{
    struct trace_window *window = &request->trace.window;
    const char *cursor = given.argument;
    *window = TRACE_WHOLE_WINDOW;
    if (!scan_time(&cursor, &window->from) || *cursor++ != '-' ||
        !scan_time(&cursor, &window->to) || *cursor || window->from > window->to)
        return FAIL(given.error, "'%s' is not FROM-TO, as in 1.5s-1600ms, 2s- or -500us",
                    given.argument);
    return true;
}

bool choose_serving(struct request *request, struct given given)
{
    long port = 0;
    if (given.argument && !read_whole_number(given, 0, UINT16_MAX, &port))
        return FAIL(given.error, "'%s' is not a port from 0 to %d", given.argument, UINT16_MAX);
    request->serves = true;
    request->port = (uint16_t)port;
    return true;
}

bool choose_processes(struct request *request, struct given given)
{
    for (const char *next = given.argument;;) {
        char *end;
        long number = strtol(next, &end, 10);
        if (number < 1 || number > INT_MAX ||
            (*end && *end != ',' && !isspace((unsigned char)*end)))
            return FAIL(given.error, "'%.*s' is not a process id", (int)strcspn(next, ","), next);
        add_pid(&request->live.processes, (pid_t)number);
        if (!*end)
            return true;
        next = end + 1;
    }
}

bool set_interval(struct request *request, struct given given)
{
    const char *cursor = given.argument;
    return (scan_time(&cursor, &request->live.interval) && !*cursor && request->live.interval) ||
           FAIL(given.error, "'%s' is not a length of time, such as 10s, 500ms or 2m",
                given.argument);
}

bool add_action(struct request *request, struct given given)
{
    *LIST_APPEND(&request->live.actions) = (struct live_action){
        (enum live_action_kind)given.option->value, given.option->name, given.argument};
    return true;
}
