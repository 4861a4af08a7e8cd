/* Writers of other tools' formats, as in struct output_format. */
#ifndef PROF_EXPORT_EXPORT_H
#define PROF_EXPORT_EXPORT_H

#include "output/output.h"

bool write_flame_graph(const struct report *report, const struct output *output,
                       struct error *error);
bool write_folded(const struct report *report, const struct output *output, struct error *error);
bool write_pprof(const struct report *report, const struct output *output, struct error *error);
bool write_callgrind(const struct report *report, const struct output *output, struct error *error);
bool write_gmon(const struct report *report, const struct output *output, struct error *error);

#endif
