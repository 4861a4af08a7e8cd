#include "annotate/annotation.h"

#include "base/json.h"
#include "output/heap.h"

#include <inttypes.h>

static void put_calls(FILE *out, bool counted, int64_t calls, bool incomplete)
{
    if (counted)
        fprintf(out, ", \"calls\": %" PRId64, calls);
    else
        fputs(", \"calls\": null", out);
    if (counted && incomplete)
        fputs(", \"calls_incomplete\": true", out);
}

static void put_seconds(FILE *out, const char *prefix, const char *key, bool known, int64_t time)
{
    fprintf(out, ", \"%s%s\": ", prefix, key);
    if (known)
        json_write_seconds(out, time);
    else
        fputs("null", out);
}

static void put_time(FILE *out, const struct profile *profile, const char *prefix, bool known,
                     struct weight time)
{
    put_seconds(out, prefix, "seconds", known, time.amount);
    if (profile->recorded & PROF_RECORDED_STACKS)
        put_seconds(out, prefix, "kernel_seconds", known, time.kernel);
    if (profile->recorded & RECORDED_WAITS)
        put_seconds(out, prefix, "waiting_seconds", known, time.waiting);
}

static void put_bytes(FILE *out, const struct annotation *annotation, const char *prefix,
                      struct weight weight)
{
    if (annotation->report.query->unit != UNIT_TIME)
        fprintf(out, ", \"%sbytes\": %" PRId64 ", \"%sallocations\": %" PRId64, prefix,
                weight.amount, prefix, weight.count);
}

static void write_neighbours(FILE *out, const struct annotation *annotation, uint32_t function,
                             bool callers)
{
    const struct report *report = &annotation->report;
    fprintf(out, ",\n  \"%s\": [", callers ? "callers" : "callees");
    const char *separator = "";
    for (size_t i = 0; i < report->graph.edges.count; i++) {
        const struct graph_edge *edge = &report->graph.edges.items[i];
        uint32_t other = annotation_neighbour(annotation, edge, function, callers);
        if (!other)
            continue;
        fprintf(out, "%s\n   {\"name\": ", separator);
        separator = ",";
        json_write_string(out, profile_demangled_name(report->profile, other));
        put_calls(out, edge->counted, edge->calls, edge->incomplete);
        put_seconds(out, "total_", "seconds", !report->graph.only_self,
                    report->query->unit == UNIT_TIME ? edge->total.amount : edge->total.time);
        put_bytes(out, annotation, "total_", edge->total);
        fputc('}', out);
    }
    fputc(']', out);
}

static void write_lines(FILE *out, const struct annotation *annotation,
                        const struct listing *listing)
{
    const struct profile *profile = annotation->report.profile;
    fputs(",\n  \"lines\": [", out);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listed_line *line = &listing->lines.items[i];
        const struct source_line *sum = &line->figures->sum;
        fprintf(out, "%s\n   {\"line\": %" PRIu32, i ? "," : "", line->number);
        put_time(out, profile, "", true, sum->self);
        put_time(out, profile, "total_", annotation_has_totals(annotation), sum->total);
        put_bytes(out, annotation, "", annotation_self(annotation, sum));
        put_bytes(out, annotation, "total_", annotation_total(annotation, sum));
        put_calls(out, sum->counted, sum->calls, sum->calls_incomplete);
        fputs(", \"text\": ", out);
        json_write_string(out, line->text ? line->text : "");
        fputc('}', out);
    }
    fputc(']', out);
}

void write_annotation_json(const struct annotation *annotation, const struct output *output)
{
    FILE *out = output->stream;
    struct profile *profile = annotation->report.profile;
    fputs("{\"functions\": [", out);
    for (size_t i = 0; i < annotation->listings.list.count; i++) {
        const struct listing *listing = &annotation->listings.list.items[i];
        const struct function *function = profile_function(profile, listing->function);
        fprintf(out, "%s\n {\"name\": ", i ? "," : "");
        json_write_string(out, profile_demangled_name(profile, listing->function));
        fputs(", \"file\": ", out);
        json_write_string(out, listing->file);
        put_calls(out, function_is(function, FUNCTION_COUNTED), function->calls,
                  function_is(function, FUNCTION_INCOMPLETE));
        put_time(out, profile, "", true, function_self(function));
        put_seconds(out, "", "seconds_in_marks", true,
                    listing->own.self.amount - function_self(function).amount);
        put_bytes(out, annotation, "", annotation_self(annotation, &listing->own));
        put_seconds(out, "", "seconds_elsewhere", true, listing->elsewhere.self.amount);
        put_seconds(out, "total_", "seconds_elsewhere", annotation_has_totals(annotation),
                    listing->elsewhere.total.amount);
        write_lines(out, annotation, listing);
        write_neighbours(out, annotation, listing->function, true);
        write_neighbours(out, annotation, listing->function, false);
        fputc('}', out);
    }
    fputc(']', out);
    if (!report_weighs_time(&annotation->report))
        write_heap_members(&annotation->report, out);
    fputs("}\n", out);
}
