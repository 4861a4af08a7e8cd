#include "compare/processes.h"

#include "base/csv.h"
#include "base/json.h"
#include "base/number.h"
#include "base/text.h"
#include "output/style.h"

#include <inttypes.h>
#include <math.h>

/* Text leaves out functions whose greatest time is below this share of the mean process's. */
static const double LIGHT_PERCENT = 0.5;

static int compare_ranks(const void *left_item, const void *right_item)
{
    const struct process *left = *(const struct process *const *)left_item;
    const struct process *right = *(const struct process *const *)right_item;
    return left->rank != right->rank ? COMPARE(left->rank, right->rank) : COMPARE(left, right);
}

/* Ends with NULL. `profile` may be NULL. The caller frees it. */
static const struct process **sort_by_rank(const struct profile *profile)
{
    size_t count = profile ? profile->processes.count : 0;
    const struct process **list = allocate(count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = &profile->processes.items[i];
    qsort((void *)list, count, sizeof *list, compare_ranks);
    return list;
}

typedef LIST(struct process) process_list;

/* In a difference, each is less the base's process of its rank or, without ranks, of its place. The
 * caller frees the items. */
static process_list processes_by_rank(const struct profile *profile)
{
    const struct process **ours = sort_by_rank(profile);
    const struct process **theirs = sort_by_rank(profile->base);
    process_list rows = {0};
    for (const struct process **now = ours, **before = theirs; *now || *before;) {
        bool exists = *now && (!*before || (*now)->rank <= (*before)->rank);
        struct process *row = LIST_APPEND(&rows);
        *row = exists ? **now++ : **before;
        if (!exists)
            row->time = row->calls = 0;
        if (*before && (*before)->rank == row->rank) {
            row->time -= (*before)->time;
            row->calls -= (*before++)->calls;
        }
    }
    free((void *)ours);
    free((void *)theirs);
    return rows;
}

/* NULL if it is not known. */
static const struct function_spread *spread_of(const struct report *report,
                                               const struct flat_row *row)
{
    const struct spread *spread = &report->profile->spread;
    bool known = !spread->blurred && row->function < spread->functions.count;
    return known ? &spread->functions.items[row->function] : NULL;
}

static struct label label_imbalance(const struct report *report, const struct range *range)
{
    struct label label;
    snprintf(label.text, sizeof label.text, report->profile->base ? "%+.2f" : "%.2f",
             range->imbalance);
    return label;
}

static void write_process_text(const struct report *report, FILE *out,
                               const struct process *process)
{
    fprintf(out, "%9s %10s %15s %8" PRIu64 "  ",
            process->rank < 0 ? "" : label_number((uint64_t)process->rank).text,
            label_amount(report, process->time).text, label_count(report, process->calls).text,
            process->pid);
    write_printable(out, process->program);
    fputs(*process->host ? " on " : "", out);
    write_printable(out, process->host);
    fputc('\n', out);
}

static void write_total_text(const struct report *report, FILE *out, const char *name, int64_t time,
                             int64_t calls)
{
    fprintf(out, "%9s %10s %15s\n", name, label_amount(report, time).text,
            label_count(report, calls).text);
}

static void write_function_text(const struct report *report, const struct output *output,
                                const struct flat_row *row, const struct function_spread *own)
{
    const struct range *time = &own->time;
    const struct process *greatest = &report->profile->processes.items[time->greatest];
    char where[32];
    if (greatest->rank < 0)
        snprintf(where, sizeof where, "pid %" PRIu64, greatest->pid);
    else
        snprintf(where, sizeof where, "rank %" PRId64, greatest->rank);
    int column = fprintf(
        output->stream, "%9s %10s %10s %9s %12s %14s %14s  ",
        label_amount(report, time->minimum).text, label_amount(report, llround(time->mean)).text,
        label_amount(report, time->maximum).text, label_imbalance(report, time).text, where,
        label_calls(report, row->counted, own->calls.minimum, row->incomplete).text,
        label_calls(report, row->counted, own->calls.maximum, row->incomplete).text);
    write_function_name(report, output, row->function, column);
    fputc('\n', output->stream);
}

static void write_functions_text(const struct report *report, const struct output *output,
                                 double light)
{
    fputc('\n', output->stream);
    if (!output->no_heading)
        fprintf(output->stream, "%9s %10s %10s %9s %12s %14s %14s  Name\n", "Minimum", "Mean",
                "Maximum", "Max/mean", "Most in", "Fewest calls", "Most calls");
    size_t left_out = 0;
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        const struct function_spread *own = spread_of(report, row);
        if (own && fmax(fabs((double)own->time.maximum), fabs(own->time.mean)) >= light)
            write_function_text(report, output, row, own);
        else
            left_out++;
    }
    if (left_out)
        fprintf(output->stream, "(%zu more, each below %.1f%%; -z or --format=json lists them)\n",
                left_out, LIGHT_PERCENT);
}

bool write_processes_text(const struct report *report, const struct output *output,
                          struct error *error)
{
    (void)error;
    FILE *out = output->stream;
    if (!output->no_heading)
        fprintf(out, "%9s %10s %15s %8s  Program\n", "Rank", "Time", "Calls", "Pid");
    process_list processes = processes_by_rank(report->profile);
    for (size_t i = 0; i < processes.count; i++)
        write_process_text(report, out, &processes.items[i]);
    free(processes.items);

    struct function_spread totals = spread_of_totals(report->profile);
    write_total_text(report, out, "minimum", totals.time.minimum, totals.calls.minimum);
    write_total_text(report, out, "mean", llround(totals.time.mean), llround(totals.calls.mean));
    write_total_text(report, out, "maximum", totals.time.maximum, totals.calls.maximum);
    fprintf(out, "%9s %10s %15s\n", "max/mean", label_imbalance(report, &totals.time).text,
            label_imbalance(report, &totals.calls).text);
    const struct profile *whole = report->profile->base ? report->profile->base : report->profile;
    double light =
        report->query->flat.zeros ? 0 : spread_of_totals(whole).time.mean * LIGHT_PERCENT / 100;
    if (!report->profile->spread.blurred)
        write_functions_text(report, output, light);
    return true;
}

static void write_ranges_json(FILE *out, const struct function_spread *own, bool counted)
{
    fputs("\"seconds\": {\"minimum\": ", out);
    json_write_seconds(out, own->time.minimum);
    fputs(", \"mean\": ", out);
    json_write_seconds(out, llround(own->time.mean));
    fputs(", \"maximum\": ", out);
    json_write_seconds(out, own->time.maximum);
    if (counted)
        fprintf(out,
                "}, \"calls\": {\"minimum\": %" PRId64 ", \"mean\": %.17g, \"maximum\": %" PRId64
                "}",
                own->calls.minimum, own->calls.mean, own->calls.maximum);
    else
        fputs("}, \"calls\": null", out);
}

static void write_process_json(FILE *out, const struct process *process)
{
    if (process->rank < 0)
        fputs("{\"rank\": null", out);
    else
        fprintf(out, "{\"rank\": %" PRId64, process->rank);
    fprintf(out, ", \"pid\": %" PRIu64 ", \"host\": ", process->pid);
    json_write_string(out, process->host);
    fputs(", \"program\": ", out);
    json_write_string(out, process->program);
    fputs(", \"file\": ", out);
    json_write_string(out, process->source);
    fputs(", \"seconds\": ", out);
    json_write_seconds(out, process->time);
    fprintf(out, ", \"calls\": %" PRId64 "}", process->calls);
}

bool write_processes_json(const struct report *report, const struct output *output,
                          struct error *error)
{
    (void)error;
    FILE *out = output->stream;
    struct function_spread totals = spread_of_totals(report->profile);
    fputc('{', out);
    write_ranges_json(out, &totals, true);
    fputs(",\n\"processes\": [", out);
    process_list processes = processes_by_rank(report->profile);
    for (size_t i = 0; i < processes.count; i++) {
        fputs(i ? ",\n" : "\n", out);
        write_process_json(out, &processes.items[i]);
    }
    free(processes.items);

    const char *separator = "";
    fputs("],\n\"functions\": [", out);
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        if (!spread_of(report, row))
            continue;
        fprintf(out, "%s\n{\"name\": ", separator);
        separator = ",";
        json_write_string(out, row->name);
        fputs(", ", out);
        write_ranges_json(out, spread_of(report, row), row->counted);
        fputc('}', out);
    }
    fputs("]}\n", out);
    return true;
}

bool write_processes_csv(const struct report *report, const struct output *output,
                         struct error *error)
{
    (void)error;
    FILE *out = output->stream;
    if (!output->no_heading)
        fputs("rank,pid,host,program,seconds,calls\n", out);
    process_list processes = processes_by_rank(report->profile);
    for (size_t i = 0; i < processes.count; i++) {
        if (processes.items[i].rank >= 0)
            fprintf(out, "%" PRId64, processes.items[i].rank);
        fprintf(out, ",%" PRIu64 ",", processes.items[i].pid);
        csv_write_field(out, processes.items[i].host);
        fputc(',', out);
        csv_write_field(out, processes.items[i].program);
        fputc(',', out);
        json_write_seconds(out, processes.items[i].time);
        fprintf(out, ",%" PRId64 "\n", processes.items[i].calls);
    }
    free(processes.items);
    return true;
}
