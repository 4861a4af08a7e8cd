/* The viewer's page, which the build assembles from page/. */
#ifndef PROF_VIEWER_PAGE_H
#define PROF_VIEWER_PAGE_H

#include "output/output.h"

report_writer write_page;

/* A whole HTML document that shows this JSON. The caller frees it. */
char *page_with_data(const char *data);

#endif
