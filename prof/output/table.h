/* The columns that trees and graphs share. */
#ifndef PROF_OUTPUT_TABLE_H
#define PROF_OUTPUT_TABLE_H

#include "output/style.h"

struct figures {
    struct weight total;
    struct weight self;
    bool has_total;
    bool has_self;
    struct label calls;
};

enum figure_column {
    FIGURE_TOTAL,
    FIGURE_PERCENT,
    FIGURE_SELF,
    FIGURE_WAITING,
    FIGURE_ALLOCATIONS,
    FIGURE_CALLS,
    FIGURE_COUNT
};

struct table {
    const struct report *report;
    const struct output *output;
    int widths[FIGURE_COUNT]; /* 0 for a column that the view lacks */
};

void table_start(struct table *table, const struct report *report, const struct output *output);
/* Widens the columns to hold a row. */
void table_fit(struct table *table, const struct figures *figures);
int table_width(const struct table *table);
void table_write_heading(const struct table *table);
/* Gives the column at which the name starts. */
int table_write_figures(const struct table *table, const struct figures *figures);

#endif
