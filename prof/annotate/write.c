#include "annotate/listing.h"

#include "base/json.h"
#include "base/text.h"
#include "output/style.h"

#include <inttypes.h>
#include <string.h>

enum { TAB_STOP = 8 };

/* The function at the edge's other end, or 0 if the edge is not on this side of the function. */
static uint32_t neighbour(const struct graph *graph, const struct graph_edge *edge,
                          uint32_t function, bool callers)
{
    uint32_t caller = graph->nodes.items[edge->caller].function;
    uint32_t callee = graph->nodes.items[edge->callee].function;
    if ((callers ? callee : caller) != function)
        return 0;
    return callers ? caller : callee;
}

static void write_amount(const struct report *report, const struct output *output, int64_t time)
{
    set_colour(output, colour_of_amount(report, time));
    fprintf(output->stream, "%10s %7s", time ? label_amount(report, time).text : "",
            time ? label_percent(report, time).text : "");
    set_colour(output, COLOUR_PLAIN);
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

static void write_neighbours(const struct report *report, const struct output *output,
                             uint32_t function, bool callers)
{
    const char *heading = callers ? "\nCallers\n" : "\nCallees\n";
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        uint32_t other = neighbour(&report->graph, edge, function, callers);
        if (!other)
            continue;
        fputs(heading, output->stream);
        heading = "";
        write_amount(report, output, edge->total.amount);
        const char *noun = edge->calls == 1 ? "call" : "calls";
        int column = fprintf(output->stream, " %14s %-5s  ",
                             label_calls(report, edge->counted, edge->calls).text,
                             edge->counted ? noun : "");
        write_function_name(report, output, other, column + 18);
        fputc('\n', output->stream);
    }
}

static void write_title(const struct listing *listing, const struct report *report,
                        const struct output *output)
{
    FILE *out = output->stream;
    const struct function *function = profile_function(report->profile, listing->function);
    set_colour(output, COLOUR_STRONG);
    write_printable(out, profile_demangled_name(report->profile, listing->function));
    set_colour(output, COLOUR_PLAIN);
    fputs(*listing->file ? " in " : "", out);
    write_printable(out, listing->file);
    fprintf(out, "\n%s of its own (%s)", label_amount(report, listing->time).text,
            label_percent(report, listing->time).text);
    if (function_is(function, FUNCTION_COUNTED))
        fprintf(out, "; calls: %s", label_count(report, function->calls).text);
    fputs("\n\n", out);
}

static void write_listing(const struct listing *listing, const struct report *report,
                          const struct output *output)
{
    FILE *out = output->stream;
    write_title(listing, report, output);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listed_line *line = &listing->lines.items[i];
        write_amount(report, output, line->time);
        fprintf(out, " %6" PRIu32 "  ", line->number);
        write_source(out, line->text ? line->text : "");
        fputc('\n', out);
    }
    if (!listing->elsewhere)
        return;
    write_amount(report, output, listing->elsewhere);
    fprintf(out, " %6s  (in code with no line of this function)\n", "");
}

void write_listings_text(const struct listing *listings, size_t count, const struct report *report,
                         const struct output *output)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "\n" : "", output->stream);
        write_listing(&listings[i], report, output);
        write_neighbours(report, output, listings[i].function, true);
        write_neighbours(report, output, listings[i].function, false);
    }
    if (!(report->profile->recorded & PROF_RECORDED_TREE) && !report->graph.only_self)
        fputs("\nRun the program with PROFOPTS=tree to see callers and callees.\n", output->stream);
}

static void write_json_calls(FILE *out, bool counted, int64_t calls)
{
    if (counted)
        fprintf(out, ", \"calls\": %" PRId64, calls);
    else
        fputs(", \"calls\": null", out);
}

static void write_json_neighbours(FILE *out, const struct report *report, uint32_t function,
                                  bool callers)
{
    fprintf(out, ",\n  \"%s\": [", callers ? "callers" : "callees");
    const char *separator = "";
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        uint32_t other = neighbour(&report->graph, edge, function, callers);
        if (!other)
            continue;
        fprintf(out, "%s\n   {\"name\": ", separator);
        separator = ",";
        json_write_string(out, profile_demangled_name(report->profile, other));
        write_json_calls(out, edge->counted, edge->calls);
        fputs(", \"total_seconds\": ", out);
        if (report->graph.only_self)
            fputs("null", out);
        else
            json_write_seconds(out, edge->total.amount);
        fputc('}', out);
    }
    fputc(']', out);
}

static void write_json_lines(FILE *out, const struct listing *listing)
{
    fputs(",\n  \"lines\": [", out);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listed_line *line = &listing->lines.items[i];
        fprintf(out, "%s\n   {\"line\": %" PRIu32 ", \"seconds\": ", i ? "," : "", line->number);
        json_write_seconds(out, line->time);
        fputs(", \"text\": ", out);
        json_write_string(out, line->text ? line->text : "");
        fputc('}', out);
    }
    fputc(']', out);
}

void write_listings_json(const struct listing *listings, size_t count, const struct report *report,
                         const struct output *output)
{
    FILE *out = output->stream;
    fputs("{\"functions\": [", out);
    for (size_t i = 0; i < count; i++) {
        const struct listing *listing = &listings[i];
        const struct function *function = profile_function(report->profile, listing->function);
        fprintf(out, "%s\n {\"name\": ", i ? "," : "");
        json_write_string(out, profile_demangled_name(report->profile, listing->function));
        fputs(", \"file\": ", out);
        json_write_string(out, listing->file);
        write_json_calls(out, function_is(function, FUNCTION_COUNTED), function->calls);
        fputs(", \"seconds\": ", out);
        json_write_seconds(out, listing->time);
        fputs(", \"seconds_elsewhere\": ", out);
        json_write_seconds(out, listing->elsewhere);
        write_json_lines(out, listing);
        write_json_neighbours(out, report, listing->function, true);
        write_json_neighbours(out, report, listing->function, false);
        fputc('}', out);
    }
    fputs("]}\n", out);
}
