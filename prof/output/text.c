#include "output/text.h"

#include "base/text.h"
#include "output/heap.h"
#include "output/style.h"

static const char *title_of(const struct step *subject)
{
    if (!subject)
        return "Call tree";
    if (subject->kind == STEP_HOTSPOTS)
        return "Hot spots";
    if (subject->kind == STEP_BACKTRACES)
        return "Backtraces of ";
    return subject->kind == STEP_OUTGOING ? "Outgoing calls of " : "Call tree at ";
}

static void write_subject(const struct report *report, FILE *out)
{
    const char *pattern = report->query->focus;
    if (report->view == VIEW_GRAPH) {
        fputs(pattern ? "Call graph around " : "Call graph", out);
    } else if (report->view == VIEW_LOCKS) {
        fputs("Locks", out);
    } else if (report->view == VIEW_CLASSES) {
        fputs(pattern ? "Allocations at and below " : "Allocations by type", out);
    } else {
        fputs(title_of(report->subject), out);
        pattern = report->subject ? report->subject->pattern : NULL;
    }
    write_printable(out, pattern ? pattern : "");
}

static const char *what_is_weighed(const struct report *report)
{
    if (report->tree->unit != UNIT_TIME)
        return heap_unit_words(report->tree->unit);
    bool is_wall = report->profile->processes.items[0].clock == PROF_CLOCK_WALL;
    enum time_part part = report->profile->selection.part;
    if (report->view == VIEW_LOCKS || part == PART_WAITING)
        return "of waiting";
    if (report->tree->inverted && report->query->self && part == PART_ALL)
        return "of self time";
    return is_wall && part == PART_ALL ? "of wall-clock time" : "of CPU time";
}

static void write_tally(FILE *out, uint64_t count, const char *noun)
{
    fprintf(out, ", %s %s%s", label_number(count).text, noun, count == 1 ? "" : "s");
}

static void write_title(const struct report *report, const struct output *output)
{
    FILE *out = output->stream;
    set_colour(output, COLOUR_STRONG);
    write_subject(report, out);
    set_colour(output, COLOUR_PLAIN);
    fprintf(out, ": %s %s", label_amount(report, report_total(report).amount).text,
            what_is_weighed(report));
    if (report->view == VIEW_TREE && report->subject && report->subject->kind != STEP_HOTSPOTS)
        write_tally(out, report->call_sites, "call site");
    if (report->tree->collapsed && (!report->tree->inverted || tree_recursions(report->tree)))
        write_tally(out, tree_recursions(report->tree), "recursion");
    if (report->graph.only_self)
        fputs(", not measured along calls", out);
    if (report->profile->base) {
        fputs(", compared with ", out);
        write_printable(out, output->base_name);
    }
    if (report_shows_noise(report) && !report->noise.comparable)
        fputs(", which was recorded differently", out);
    if (report_total(report).idle && report_total(report).idle < report_total(report).amount)
        fprintf(out, ", of which %s in idle threads",
                label_duration(report_total(report).idle).text);
    if (report->profile->interval)
        fprintf(out, ", in an interval of %s", label_duration(report->profile->interval).text);
    fputc('\n', out);
    if (!report_weighs_time(report))
        write_heap_notes(report, out);
    fputc('\n', out);
}

bool write_text(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    if (report->view == VIEW_FLAT) {
        write_flat_text(report, output);
        return true;
    }
    if (!output->no_heading)
        write_title(report, output);
    if (report->view == VIEW_TREE)
        write_tree_text(report, output);
    else if (report->view == VIEW_LOCKS)
        write_locks_text(report, output);
    else if (report->view == VIEW_GRAPH)
        write_graph_text(report, output);
    else
        write_classes_text(report, output);
    return true;
}
