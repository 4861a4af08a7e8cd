#include "annotate/annotation.h"

#include "base/text.h"
#include "output/heap.h"
#include "output/style.h"

#include <inttypes.h>
#include <string.h>

enum { TAB_STOP = 8 };

static void write_amount(const struct report *report, const struct output *output, int64_t amount)
{
    set_colour(output, colour_of_amount(report, amount));
    fprintf(output->stream, "%10s %7s", amount ? label_amount(report, amount).text : "",
            amount ? label_percent(report, amount).text : "");
    set_colour(output, COLOUR_PLAIN);
}

static void write_figures(const struct annotation *annotation, const struct output *output,
                          const struct source_line *line)
{
    const struct report *report = &annotation->report;
    int64_t self = annotation_self(annotation, line).amount;
    if (!annotation_has_totals(annotation)) {
        write_amount(report, output, self);
        return;
    }
    write_amount(report, output, annotation_total(annotation, line).amount);
    fprintf(output->stream, " %10s %14s", self ? label_amount(report, self).text : "",
            label_calls(report, line->calls || line->calls_incomplete, line->calls,
                        line->calls_incomplete)
                .text);
}

static void write_source(FILE *out, const char *text)
{
    for (size_t column = 0; *text;) {
        size_t length = strcspn(text, "\t");
        char *part = format_text("%.*s", (int)length, text);
        write_printable(out, part);
        free(part);
        text += length;
        column += length;
        if (*text) {
            column += (size_t)fprintf(out, "%*s", (int)(TAB_STOP - column % TAB_STOP), "");
            text++;
        }
    }
}

static void write_neighbours(const struct annotation *annotation, const struct output *output,
                             uint32_t function, bool callers)
{
    const struct report *report = &annotation->report;
    const char *heading = callers ? "\nCallers\n" : "\nCallees\n";
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        uint32_t other = annotation_neighbour(annotation, edge, function, callers);
        if (!other)
            continue;
        fputs(heading, output->stream);
        heading = "";
        write_amount(report, output, edge->total.amount);
        const char *noun = edge->calls == 1 ? "call" : "calls";
        int column = fprintf(output->stream, " %14s %-5s  ",
                             label_calls(report, edge->counted, edge->calls, edge->incomplete).text,
                             edge->counted ? noun : "");
        write_function_name(report, output, other, column + 18);
        fputc('\n', output->stream);
    }
}

static void write_title(const struct annotation *annotation, const struct listing *listing,
                        const struct output *output)
{
    const struct report *report = &annotation->report;
    int64_t self = annotation_self(annotation, &listing->own).amount;
    FILE *out = output->stream;
    const struct function *function = profile_function(report->profile, listing->function);
    set_colour(output, COLOUR_STRONG);
    write_function_name(report, output, listing->function, 0);
    set_colour(output, COLOUR_PLAIN);
    fputs(*listing->file ? " in " : "", out);
    write_printable(out, listing->file);
    int64_t in_marks = report->query->unit == UNIT_TIME ? self - function_self(function).amount : 0;
    fprintf(out, "\n%s of its own (%s)", label_amount(report, self - in_marks).text,
            label_percent(report, self - in_marks).text);
    if (in_marks)
        fprintf(out, ", and %s in its marks", label_amount(report, in_marks).text);
    if (function_is(function, FUNCTION_COUNTED))
        fprintf(out, "; calls: %s", label_count(report, function->calls).text);
    fputs("\n\n", out);
}

static void write_listing(const struct annotation *annotation, const struct listing *listing,
                          const struct output *output)
{
    FILE *out = output->stream;
    write_title(annotation, listing, output);
    if (annotation_has_totals(annotation) && !output->no_heading)
        fprintf(out, "%10s %7s %10s %14s %6s\n", "Total", "%", "Self", "Calls", "Line");
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listed_line *line = &listing->lines.items[i];
        write_figures(annotation, output, &line->figures->sum);
        fprintf(out, " %6" PRIu32 "  ", line->number);
        write_source(out, line->text ? line->text : "");
        fputc('\n', out);
    }
    const struct source_line *rest = &listing->elsewhere;
    if (!annotation_self(annotation, rest).amount && !annotation_total(annotation, rest).amount)
        return;
    write_figures(annotation, output, rest);
    fprintf(out, " %6s  (in code with no line of this function)\n", "");
}

void write_annotation_text(const struct annotation *annotation, const struct output *output)
{
    if (!report_weighs_time(&annotation->report) && !output->no_heading) {
        write_heap_notes(&annotation->report, output->stream);
        fputc('\n', output->stream);
    }
    for (size_t i = 0; i < annotation->listings.list.count; i++) {
        const struct listing *listing = &annotation->listings.list.items[i];
        fputs(i ? "\n" : "", output->stream);
        write_listing(annotation, listing, output);
        write_neighbours(annotation, output, listing->function, true);
        write_neighbours(annotation, output, listing->function, false);
    }
}
