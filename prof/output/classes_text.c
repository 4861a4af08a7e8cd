#include "output/text.h"

#include "analysis/shorten.h"
#include "base/cxx_name.h"
#include "base/text.h"
#include "output/style.h"

#include <string.h>

enum { COLUMN_COUNT = 8, PERCENT_COLUMN = 1, PEAK_COLUMN = 5, TYPE_ROOM = 100 };

struct line {
    struct label cells[COLUMN_COUNT];
};

static struct line line_of(const struct report *report, const struct class_row *row)
{
    return (struct line){{
        label_bytes(report, row->use.bytes),
        label_percent(report, row->amount),
        label_count(report, row->use.allocations),
        label_bytes(report, row->use.live_bytes),
        label_count(report, row->use.live_allocations),
        label_bytes(report, row->use.peak_bytes),
        label_bytes(report, row->use.temporary_bytes),
        label_count(report, row->use.temporary_allocations),
    }};
}

static int count_columns(const struct report *report)
{
    if (report->tree->unit == UNIT_TEMPORARY_BYTES)
        return COLUMN_COUNT;
    return PEAK_COLUMN + profile_has_peak(report->profile);
}

/* The percentage stands behind the bytes that it is of. */
static int column_at(enum tree_unit unit, int place)
{
    static const int places[] = {[UNIT_BYTES] = PERCENT_COLUMN,
                                 [UNIT_LIVE_BYTES] = 3,
                                 [UNIT_PEAK_BYTES] = PEAK_COLUMN,
                                 [UNIT_TEMPORARY_BYTES] = 6};
    if (place == places[unit])
        return PERCENT_COLUMN;
    return place + (place >= PERCENT_COLUMN && place < places[unit]);
}

static void write_line(const struct output *output, enum tree_unit unit, const int *widths,
                       const struct line *line, const char *type)
{
    for (int place = 0; place < COLUMN_COUNT && widths[place]; place++) {
        int column = column_at(unit, place);
        fprintf(output->stream, "%*s", widths[column], line->cells[column].text);
    }
    fputs("  ", output->stream);
    write_printable(output->stream, type);
    set_colour(output, COLOUR_PLAIN);
    fputc('\n', output->stream);
}

/* Types are tidied, and long ones shortened, as functions are. The caller frees it all. */
static struct shortening *shorten_types(const struct classes *classes)
{
    struct shortening *types = allocate(classes->rows.count, sizeof *types);
    for (uint32_t i = 0; i < classes->rows.count; i++) {
        char *name = format_text("%s", classes->rows.items[i].name);
        tidy_name(name);
        types[i] = (struct shortening){i, name, "", .is_scoped = strlen(name) > TYPE_ROOM};
    }
    shorten_names(types, classes->rows.count);
    return types;
}

void write_classes_text(const struct report *report, const struct output *output)
{
    static const struct line heading = {{{"Bytes"},
                                         {"%"},
                                         {"Allocs"},
                                         {"Live bytes"},
                                         {"Live allocs"},
                                         {"At peak"},
                                         {"Temporary"},
                                         {"Temp allocs"}}};
    const struct classes *classes = &report->classes;
    int widths[COLUMN_COUNT] = {0};
    int column_count = count_columns(report);
    for (size_t i = 0; i <= classes->rows.count; i++) {
        struct line line = i ? line_of(report, &classes->rows.items[i - 1]) : heading;
        for (int column = 0; column < column_count; column++)
            fit_column(&widths[column], line.cells[column]);
    }
    if (!output->no_heading) {
        set_colour(output, COLOUR_STRONG);
        write_line(output, report->tree->unit, widths, &heading, "Type");
    }
    struct shortening *types = shorten_types(classes);
    for (size_t i = 0; i < classes->rows.count; i++) {
        const struct class_row *row = &classes->rows.items[i];
        struct line line = line_of(report, row);
        set_colour(output, colour_of_amount(report, row->amount));
        write_line(output, report->tree->unit, widths, &line,
                   output->full_names ? row->name : types[i].result);
        free((char *)types[i].name);
        free(types[i].result);
    }
    free(types);
}
