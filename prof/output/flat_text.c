/* System V's flat profile. */
#include "output/text.h"

#include "base/demangle.h"
#include "base/number.h"
#include "base/text.h"
#include "output/style.h"

#include <inttypes.h>
#include <string.h>

enum column { ADDRESS, PERCENT, SECONDS, CUMULATIVE, CALLS, PER_CALL, COLUMN_COUNT };
enum { CELL_SIZE = 48, MOST_DECIMALS = 4 };

struct cells {
    char text[COLUMN_COUNT][CELL_SIZE];
};

static int decimals_for(int64_t calls)
{
    int decimals = 0;
    for (uint64_t rest = magnitude(calls); rest >= 10 && decimals < MOST_DECIMALS; rest /= 10)
        decimals++;
    return decimals;
}

static void format_address(char *cell, const struct function *function, enum address_base base)
{
    if (base == ADDRESS_NONE || !function_is(function, FUNCTION_HAS_ADDRESS))
        return;
    snprintf(cell, CELL_SIZE, base == ADDRESS_OCTAL ? "%016" PRIo64 : "%016" PRIx64,
             function->address);
}

static struct cells format_row(const struct report *report, const struct output *output,
                               const struct flat_row *row, int64_t cumulative)
{
    const struct profile *profile = report->profile;
    struct cells cells = {0};
    bool is_difference = profile->base != NULL;
    int64_t whole = profile_whole_time(profile);
    format_address(cells.text[ADDRESS], profile_function(profile, row->function),
                   output->addresses);
    snprintf(cells.text[PERCENT], CELL_SIZE, is_difference ? "%+.1f" : "%.1f",
             percent_of(row->time.amount, whole));
    snprintf(cells.text[SECONDS], CELL_SIZE, is_difference ? "%+.2f" : "%.2f",
             seconds_of(row->time.amount));
    snprintf(cells.text[CUMULATIVE], CELL_SIZE, is_difference ? "%+.2f" : "%.2f",
             seconds_of(cumulative));
    if (row->counted)
        snprintf(cells.text[CALLS], CELL_SIZE, is_difference ? "%+" PRId64 "%s" : "%" PRId64 "%s",
                 row->calls, row->incomplete ? "+" : "");
    if (row->calls && !row->incomplete && !is_difference) {
        int decimals = decimals_for(row->calls);
        snprintf(cells.text[PER_CALL], CELL_SIZE, "%#.*f%*s", decimals,
                 1000 * seconds_of(row->time.amount) / (double)row->calls, MOST_DECIMALS - decimals,
                 "");
    }
    return cells;
}

static void measure(const struct report *report, const struct output *output, int *widths)
{
    int64_t cumulative = 0;
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        cumulative += row->time.amount;
        struct cells cells = format_row(report, output, row, cumulative);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            int needed = (int)strlen(cells.text[column]) + (column != ADDRESS);
            if (needed > widths[column])
                widths[column] = needed;
        }
    }
}

static void write_cells(FILE *out, const struct cells *cells, const int *widths)
{
    for (int column = 0; column < COLUMN_COUNT; column++)
        fprintf(out, "%*s", widths[column], cells->text[column]);
    fputs("  ", out);
}

static char *name_of_alias(const struct flat_options *options, const char *alias)
{
    if (!options->shorten || !is_mangled(alias))
        return options->demangle ? demangle(alias) : format_text("%s", alias);
    char *qualified = demangle_without_parameters(alias);
    char *plain = without_template_arguments(qualified);
    free(qualified);
    return plain;
}

static void write_names(FILE *out, const struct report *report, const struct flat_row *row)
{
    write_printable(out, row->name);
    const char *const *alias = profile_function(report->profile, row->function)->aliases;
    for (; alias && *alias; alias++) {
        char *name = name_of_alias(&report->query->flat, *alias);
        fputs(", ", out);
        write_printable(out, name);
        free(name);
    }
    fprintf(out, "%s\n", note_on_weight(report, row->time));
}

void write_flat_text(const struct report *report, const struct output *output)
{
    struct cells heading = {{"", "%Time", "Seconds", "Cumsecs", "#Calls", "msec/call"}};
    int widths[COLUMN_COUNT] = {0, 6, 8, 8, 8, 12};
    if (output->addresses != ADDRESS_NONE) {
        widths[ADDRESS] = 16;
        snprintf(heading.text[ADDRESS], CELL_SIZE, "Address");
    }
    measure(report, output, widths);
    if (!output->no_heading) {
        write_cells(output->stream, &heading, widths);
        fputs("Name\n", output->stream);
    }
    int64_t cumulative = 0;
    for (size_t i = 0; i < report->flat.rows.count; i++) {
        const struct flat_row *row = &report->flat.rows.items[i];
        cumulative += row->time.amount;
        struct cells cells = format_row(report, output, row, cumulative);
        write_cells(output->stream, &cells, widths);
        write_names(output->stream, report, row);
    }
}
