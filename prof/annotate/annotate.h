/* Writers of --annotate. The report is a flat one, whose query's focus names the functions. */
#ifndef PROF_ANNOTATE_ANNOTATE_H
#define PROF_ANNOTATE_ANNOTATE_H

#include "output/output.h"

report_writer write_annotated_text, write_annotated_json;

#endif
