/* Trees, names and numbers in the page's data, as page/model/tree_data.js reads them. */
#ifndef PROF_VIEWER_TREE_DATA_H
#define PROF_VIEWER_TREE_DATA_H

#include "analysis/report.h"

#include <stdio.h>

/* As on a terminal, so that control bytes and invalid UTF-8 can be seen. */
void write_page_text(FILE *out, const char *text);

/* As a string if a JavaScript number could not hold it. */
void write_page_integer(FILE *out, int64_t number);
void write_page_calls(FILE *out, bool counted, int64_t calls);

/* An object with the amount in each unit of page/model/units.js, except the zeros. */
void write_page_amounts(FILE *out, struct weight time, struct heap_use heap);

/* Writes report->tree. */
void write_page_tree(FILE *out, const struct report *report);

const char *page_unit_name(enum tree_unit unit);

#endif
