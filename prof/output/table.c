#include "output/table.h"

static const char *const headings[FIGURE_COUNT] = {"Total",   "%",      "Self",
                                                   "Waiting", "Allocs", "Calls"};

static bool shows_only_self(const struct report *report)
{
    return report->graph.only_self || (report->tree->inverted && report->query->self);
}

void table_start(struct table *table, const struct report *report, const struct output *output)
{
    *table = (struct table){report, output, {8, 8, 9, 9, 8, 7}};
    if (report->tree->inverted || report->graph.only_self)
        table->widths[FIGURE_SELF] = 0;
    if (!(report->profile->recorded & RECORDED_WAITS) || !report_weighs_time(report) ||
        report->profile->selection.part != PART_ALL || report->view == VIEW_LOCKS)
        table->widths[FIGURE_WAITING] = 0;
    if (report->view == VIEW_LOCKS)
        table->widths[FIGURE_SELF] = table->widths[FIGURE_CALLS] = 0;
    if (report->tree->unit == UNIT_TIME)
        table->widths[FIGURE_ALLOCATIONS] = 0;
}

static struct label label_of(const struct table *table, const struct figures *figures, int column)
{
    const struct report *report = table->report;
    if (column == FIGURE_CALLS)
        return figures->calls;
    if (!(column == FIGURE_SELF ? figures->has_self : figures->has_total))
        return (struct label){{0}};
    if (column == FIGURE_PERCENT)
        return label_percent(report, figures->total.amount);
    if (column == FIGURE_WAITING)
        return label_amount(report, figures->total.waiting);
    if (column == FIGURE_ALLOCATIONS)
        return label_count(report, figures->total.count);
    return label_amount(report, (column == FIGURE_SELF ? figures->self : figures->total).amount);
}

void table_fit(struct table *table, const struct figures *figures)
{
    for (int column = 0; column < FIGURE_COUNT; column++)
        if (table->widths[column])
            fit_column(&table->widths[column], label_of(table, figures, column));
}

int table_width(const struct table *table)
{
    int width = 0;
    for (int column = 0; column < FIGURE_COUNT; column++)
        width += table->widths[column];
    return width;
}

void table_write_heading(const struct table *table)
{
    const struct output *output = table->output;
    if (output->no_heading)
        return;
    set_colour(output, COLOUR_STRONG);
    for (int column = 0; column < FIGURE_COUNT; column++) {
        bool is_self = column == FIGURE_TOTAL && shows_only_self(table->report);
        if (table->widths[column])
            fprintf(output->stream, "%*s", table->widths[column],
                    headings[is_self ? FIGURE_SELF : column]);
    }
    fputs("  Function", output->stream);
    set_colour(output, COLOUR_PLAIN);
    fputc('\n', output->stream);
}

int table_write_figures(const struct table *table, const struct figures *figures)
{
    const struct output *output = table->output;
    int written = 0;
    for (int column = 0; column < FIGURE_COUNT; column++) {
        if (!table->widths[column])
            continue;
        int64_t amount = (column == FIGURE_SELF ? figures->self : figures->total).amount;
        set_colour(output,
                   column <= FIGURE_SELF ? colour_of_amount(table->report, amount) : COLOUR_PLAIN);
        written += fprintf(output->stream, "%*s", table->widths[column],
                           label_of(table, figures, column).text);
    }
    return written + fprintf(output->stream, "  ");
}
