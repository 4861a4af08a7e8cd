/* What the page is given, as page/model/profile.js reads it. */
#ifndef PROF_VIEWER_DATA_H
#define PROF_VIEWER_DATA_H

#include "analysis/report.h"
#include "viewer/timeline.h"

struct page_contents {
    struct profile *profile; /* loaded by thread */
    const struct query *query;
    struct timeline *timeline;
    bool served;
};

/* Gives JSON, which the caller frees; or NULL if the query cannot be answered. */
char *page_data(const struct page_contents *contents, struct error *error);

#endif
