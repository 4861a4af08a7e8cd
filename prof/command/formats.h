/* The formats that prof reads and writes. */
#ifndef PROF_COMMAND_FORMATS_H
#define PROF_COMMAND_FORMATS_H

#include "output/output.h"
#include "read/load.h"

/* One way to write some views. Several may share a name. */
struct output_format {
    const char *name;
    unsigned views;
    report_writer *write;
    /* If no option chose one. VIEW_TREE | VIEW_FLAT is the tree if the profile has one, and else
     * the flat view with statics and demangled names. */
    unsigned default_view;
    bool needs_everything; /* the samples, the tree, and the functions that never ran */
    bool is_viewer;        /* holds every view, thread by thread, and a trace's timeline */
    bool spends_tree;      /* as query.spends_tree */
    bool for_reading;      /* as query.for_reading */
    bool sums_only;        /* its amounts cannot be negative, so it is refused with --diff */
    bool binary;           /* refused on a terminal */
};

/* The first of that name that can show any of the views, or any at all for 0. NULL if none can. */
const struct output_format *find_output_format(const char *name, unsigned views);

/* The names of the formats that can, between commas. The caller frees it. */
char *list_output_formats(unsigned views);

/* As load_options.formats. */
extern const struct input_format input_formats[];

#endif
