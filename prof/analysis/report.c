#include "analysis/report.h"

bool report_build(struct report *report, struct profile *profile, const struct query *query,
                  struct error *error)
{
    *report = (struct report){.profile = profile, .query = query, .view = query->view};
    if (query->view != VIEW_FLAT)
        return FAIL(error, "only the flat profile is available");
    flat_build(&report->flat, profile, &query->flat);
    return true;
}

void report_free(struct report *report)
{
    flat_free(&report->flat);
}
