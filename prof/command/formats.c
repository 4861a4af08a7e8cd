#include "command/formats.h"

#include "annotate/annotate.h"
#include "compare/processes.h"
#include "export/export.h"
#include "import/import.h"
#include "merged/merged.h"
#include "trace/load.h"
#include "viewer/page.h"

#include <string.h>

/* System V's file has no magic number, so it comes last. */
const struct input_format input_formats[] = {
    {"trace", is_trace, read_trace, .must_be_named = true},
    {"merged profile", is_merged, .read = read_merged},
    {"gmon.out", is_gmon, .read = read_gmon},
    {"System V mon.out", is_system_v, .read = read_system_v},
    {0},
};

static bool write_mon(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    write_merged(report->profile, output->stream);
    return true;
}

enum {
    STACKS = VIEW_TREE | VIEW_FLAT,
    MAIN_VIEWS = VIEW_FLAT | VIEW_TREE | VIEW_GRAPH | VIEW_CLASSES,
};

/* TRACE_VIEWS are not made from a report; show_trace writes them. */
static const struct output_format output_formats[] = {
    {"text", MAIN_VIEWS | VIEW_LOCKS, write_text, VIEW_FLAT, .spends_tree = true,
     .for_reading = true},
    {"text", VIEW_SOURCE, write_annotated_text, .needs_everything = true},
    {"text", VIEW_PROCESSES, .write = write_processes_text},
    {"text", .views = VIEW_EVENTS | VIEW_LATENCY},
    {"json", MAIN_VIEWS | VIEW_LOCKS, write_json, VIEW_FLAT, .spends_tree = true},
    {"json", VIEW_SOURCE, write_annotated_json, .needs_everything = true},
    {"json", VIEW_PROCESSES, .write = write_processes_json},
    {"json", .views = VIEW_LATENCY},
    {"csv", MAIN_VIEWS, write_csv, VIEW_FLAT, .spends_tree = true},
    {"csv", VIEW_PROCESSES, .write = write_processes_csv},
    {"csv", .views = VIEW_LATENCY},
    {"dot", VIEW_GRAPH | VIEW_TREE, write_dot, VIEW_GRAPH, .spends_tree = true},
    {"chrome", VIEW_EVENTS, .default_view = VIEW_EVENTS},
    {"html", MAIN_VIEWS | VIEW_LOCKS, write_page, STACKS, .is_viewer = true},
    {"svg", STACKS, write_flame_graph, .default_view = STACKS},
    {"folded", STACKS, write_folded, .default_view = STACKS},
    {"pprof", STACKS, write_pprof, STACKS, .binary = true},
    {"callgrind", STACKS, write_callgrind, STACKS, .sums_only = true},
    {"gmon", VIEW_FLAT, write_gmon, VIEW_FLAT, .needs_everything = true, .sums_only = true,
     .binary = true},
    {"mon", VIEW_FLAT, write_mon, VIEW_FLAT, .needs_everything = true, .sums_only = true,
     .binary = true},
    {0},
};

const struct output_format *find_output_format(const char *name, unsigned views)
{
    for (const struct output_format *format = output_formats; format->name; format++)
        if (strcmp(format->name, name) == 0 && (!views || format->views & views))
            return format;
    return NULL;
}

char *list_output_formats(unsigned views)
{
    char *list = format_text("%s", "");
    for (const struct output_format *format = output_formats; format->name; format++) {
        if (format != find_output_format(format->name, views))
            continue;
        char *longer = format_text("%s%s%s", list, *list ? ", " : "", format->name);
        free(list);
        list = longer;
    }
    return list;
}
