/* Writers of other tools' formats. */
#ifndef PROF_EXPORT_EXPORT_H
#define PROF_EXPORT_EXPORT_H

#include "output/output.h"

report_writer write_flame_graph, write_folded, write_pprof, write_callgrind, write_gmon;

#endif
