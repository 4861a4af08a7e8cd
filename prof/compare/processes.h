/* Writers of --processes. The report is a flat one, and gives the functions and their order; its
 * profile has a spread. */
#ifndef PROF_COMPARE_PROCESSES_H
#define PROF_COMPARE_PROCESSES_H

#include "output/output.h"

report_writer write_processes_text, write_processes_json, write_processes_csv;

#endif
