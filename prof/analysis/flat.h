/* The flat profile. */
#ifndef PROF_ANALYSIS_FLAT_H
#define PROF_ANALYSIS_FLAT_H

#include "model/profile.h"

enum flat_order { ORDER_TIME, ORDER_CALLS, ORDER_ADDRESS, ORDER_NAME };

struct flat_options {
    enum flat_order order;
    enum flat_rule rule;
    bool zeros; /* -z */
    bool demangle;
    bool shorten;       /* the demangled names, so that a row fits a line */
    double min_percent; /* also for the rows of the graph and of the classes */
};

struct flat_row {
    uint32_t function;
    const char *name; /* demangled if that was asked for */
    bool counted;
    bool incomplete; /* there were calls besides `calls` */
    int64_t calls;
    struct weight time;
};

struct flat {
    LIST(struct flat_row) rows;
    int64_t total_time;
};

void flat_build(struct flat *flat, struct profile *profile, const struct flat_options *options);

/* With the times of a reshaped tree; `shown_as` is as in struct report. */
void flat_build_reshaped(struct flat *flat, struct profile *profile,
                         const struct flat_options *options, const struct tree *tree,
                         const uint32_t *shown_as);

void flat_free(struct flat *flat);

#endif
