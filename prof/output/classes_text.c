#include "output/text.h"

#include "base/text.h"
#include "output/style.h"

enum { COLUMN_COUNT = 5, TYPE_ROOM = 100 };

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
    }};
}

static void write_line(const struct output *output, const int *widths, const struct line *line,
                       const char *type)
{
    for (int column = 0; column < COLUMN_COUNT; column++)
        fprintf(output->stream, "%*s", widths[column], line->cells[column].text);
    fputs("  ", output->stream);
    char *name = shorten_name(output, type, TYPE_ROOM);
    write_printable(output->stream, name);
    free(name);
    set_colour(output, COLOUR_PLAIN);
    fputc('\n', output->stream);
}

void write_classes_text(const struct report *report, const struct output *output)
{
    static const struct line heading = {
        {{"Bytes"}, {"%"}, {"Allocs"}, {"Live bytes"}, {"Live allocs"}}};
    const struct classes *classes = &report->classes;
    int widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i <= classes->rows.count; i++) {
        struct line line = i ? line_of(report, &classes->rows.items[i - 1]) : heading;
        for (int column = 0; column < COLUMN_COUNT; column++)
            fit_column(&widths[column], line.cells[column]);
    }
    if (!output->no_heading) {
        set_colour(output, COLOUR_STRONG);
        write_line(output, widths, &heading, "Type");
    }
    for (size_t i = 0; i < classes->rows.count; i++) {
        const struct class_row *row = &classes->rows.items[i];
        struct line line = line_of(report, row);
        set_colour(output, colour_of_amount(report, row->amount));
        write_line(output, widths, &line, row->name);
    }
}
