/* What the user asked to see, worked out from a profile and ready for any output format. */
#ifndef PROF_ANALYSIS_REPORT_H
#define PROF_ANALYSIS_REPORT_H

#include "analysis/flat.h"
#include "base/message.h"

/* Flags, so that a format can list those that it shows. */
enum view { VIEW_FLAT = 1, VIEW_TREE = 2, VIEW_GRAPH = 4, VIEW_CLASSES = 8 };

struct query {
    enum view view;
    struct flat_options flat;
};

struct report {
    struct profile *profile;
    const struct query *query;
    enum view view;
    struct flat flat; /* of VIEW_FLAT */
};

/* The profile and the query must outlive the report. Free it even if this fails. */
bool report_build(struct report *report, struct profile *profile, const struct query *query,
                  struct error *error);
void report_free(struct report *report);

#endif
