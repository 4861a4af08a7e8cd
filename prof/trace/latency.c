/* Percentiles of each function's calls, from a histogram whose buckets are under 1% wide. */
#include "base/csv.h"
#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "output/style.h"
#include "trace/calls.h"
#include "trace/load.h"
#include "trace/views.h"

#include <inttypes.h>

enum { PRECISION_BITS = 8, PER_MILLE = 1000, NAME_COLUMN = 100 };
enum column { TOTAL, MEAN, LEAST, P50, P90, P99, P999, MOST, COLUMN_COUNT };

static const struct {
    const char *heading;
    const char *key;
    uint64_t rank; /* per mille */
} columns[COLUMN_COUNT] = {
    {"Total", "total", 0}, {"Mean", "mean", 0}, {"Min", "min", 0},      {"p50", "p50", 500},
    {"p90", "p90", 900},   {"p99", "p99", 990}, {"p99.9", "p999", 999}, {"Max", "max", PER_MILLE},
};

struct bucket {
    uint32_t definition;
    int64_t longest; /* so that a percentile is a duration that occurred */
    uint64_t count;
};

struct row {
    const struct trace_definition *definition;
    uint32_t function; /* for its name */
    uint64_t calls;
    uint64_t counted; /* in the buckets seen so far */
    int64_t times[COLUMN_COUNT];
};

struct histogram {
    struct row *rows; /* one for each definition */
    LIST(struct bucket) buckets;
    struct map bucket_index;
    uint64_t partial_count;
};

static void add_span(const struct trace_span *span, void *context)
{
    struct histogram *histogram = context;
    histogram->partial_count += !span->is_whole;
    if (!span->is_whole)
        return;
    const struct trace_definition *definition = span->frames[span->depth].definition;
    int64_t duration = span->end - span->start;
    struct row *row = &histogram->rows[definition->index];
    row->definition = definition;
    row->times[TOTAL] += duration;
    if (!row->calls++ || duration < row->times[LEAST])
        row->times[LEAST] = duration;

    int width = 64 - __builtin_clzll((uint64_t)duration | 1);
    int dropped = width > PRECISION_BITS ? width - PRECISION_BITS : 0;
    uint32_t *index = map_at(&histogram->bucket_index, definition->index,
                             (uint64_t)duration >> dropped << dropped);
    if (!*index) {
        LIST_APPEND(&histogram->buckets)->definition = definition->index;
        *index = (uint32_t)histogram->buckets.count;
    }
    struct bucket *bucket = &histogram->buckets.items[*index - 1];
    bucket->count++;
    if (duration > bucket->longest)
        bucket->longest = duration;
}

static int compare_buckets(const void *left, const void *right)
{
    return COMPARE(((const struct bucket *)left)->longest, ((const struct bucket *)right)->longest);
}

/* By nearest rank: the least duration that so many of the calls do not exceed. */
static void find_percentiles(struct histogram *histogram)
{
    LIST_SORT(&histogram->buckets, compare_buckets);
    for (size_t i = 0; i < histogram->buckets.count; i++) {
        const struct bucket *bucket = &histogram->buckets.items[i];
        struct row *row = &histogram->rows[bucket->definition];
        for (int column = P50; column < COLUMN_COUNT; column++)
            if (row->counted * PER_MILLE < row->calls * columns[column].rank)
                row->times[column] = bucket->longest;
        row->counted += bucket->count;
        row->times[MEAN] = row->times[TOTAL] / (int64_t)row->calls;
    }
}

static int compare_rows(const void *left_item, const void *right_item)
{
    const struct row *left = left_item;
    const struct row *right = right_item;
    if (!left->calls || !right->calls)
        return COMPARE(right->calls, left->calls);
    if (left->times[TOTAL] != right->times[TOTAL])
        return COMPARE(right->times[TOTAL], left->times[TOTAL]);
    return COMPARE(left->definition->index, right->definition->index);
}

static void write_duration(FILE *out, int64_t nanoseconds)
{
    static const char *const units[] = {"ns", "us", "ms", "s "};
    double value = (double)nanoseconds;
    size_t unit = 0;
    for (; value >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        value /= 1000;
    fprintf(out, " %7.*f %s", unit ? 2 : 0, value, units[unit]);
}

static void write_heading(FILE *out, enum latency_format format)
{
    if (format == LATENCY_JSON) {
        fputs("{\"functions\": [", out);
        return;
    }
    fputs(format == LATENCY_CSV ? "name,calls" : "     Calls", out);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (format == LATENCY_CSV)
            fprintf(out, ",%s_seconds", columns[column].key);
        else
            fprintf(out, " %10s", columns[column].heading);
    }
    fputs(format == LATENCY_CSV ? "\n" : "  Name\n", out);
}

static void write_text_row(FILE *out, const struct row *row, const char *name)
{
    fprintf(out, "%10" PRIu64, row->calls);
    for (int column = 0; column < COLUMN_COUNT; column++)
        write_duration(out, row->times[column]);
    fputs("  ", out);
    write_printable(out, name);
    fputc('\n', out);
}

static void write_json_row(FILE *out, const struct row *row, const char *name)
{
    fputs("\n{\"name\": ", out);
    json_write_string(out, name);
    fprintf(out, ", \"calls\": %" PRIu64, row->calls);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        fprintf(out, ", \"%s_seconds\": ", columns[column].key);
        json_write_seconds(out, row->times[column]);
    }
    fputc('}', out);
}

static void write_csv_row(FILE *out, const struct row *row, const char *name)
{
    csv_write_field(out, name);
    fprintf(out, ",%" PRIu64, row->calls);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        fputc(',', out);
        json_write_seconds(out, row->times[column]);
    }
    fputc('\n', out);
}

void trace_write_latency(struct trace *trace, struct trace_window window,
                         enum latency_format format, const struct output *output)
{
    FILE *out = output->stream;
    static void (*const write_row[])(FILE *, const struct row *,
                                     const char *) = {[LATENCY_TEXT] = write_text_row,
                                                      [LATENCY_JSON] = write_json_row,
                                                      [LATENCY_CSV] = write_csv_row};
    size_t count = trace->definitions.count;
    struct histogram histogram = {.rows = allocate(count, sizeof *histogram.rows)};
    trace_visit_calls(trace, window,
                      &(struct call_visitor){.span = add_span, .context = &histogram});
    find_percentiles(&histogram);
    qsort(histogram.rows, count, sizeof *histogram.rows, compare_rows);

    /* Text names functions as the other views do, which takes a profile of them all. */
    struct profile named;
    profile_init(&named, NULL);
    for (size_t i = 0; i < count && histogram.rows[i].calls; i++) {
        histogram.rows[i].function = trace_add_function(&named, histogram.rows[i].definition);
        profile_function(&named, histogram.rows[i].function)->calls = 1;
    }
    write_heading(out, format);
    for (size_t i = 0; i < count && histogram.rows[i].calls; i++) {
        if (i && format == LATENCY_JSON)
            fputc(',', out);
        uint32_t function = histogram.rows[i].function;
        write_row[format](out, &histogram.rows[i],
                          format == LATENCY_TEXT
                              ? name_within(&(struct report){.profile = &named}, output, function,
                                            line_width(output) - NAME_COLUMN)
                              : profile_demangled_name(&named, function));
    }
    if (format == LATENCY_JSON)
        fprintf(out, "\n], \"partial_calls\": %" PRIu64 "}\n", histogram.partial_count);
    else if (histogram.partial_count)
        print_warning("%" PRIu64 " calls are left out, as only a part of each is in the trace",
                      histogram.partial_count);
    profile_free(&named);
    free(histogram.rows);
    free(histogram.buckets.items);
    map_free(&histogram.bucket_index);
}
