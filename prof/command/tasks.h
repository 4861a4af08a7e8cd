/* What prof can do with a settled request. Each prints its own errors. */
#ifndef PROF_COMMAND_TASKS_H
#define PROF_COMMAND_TASKS_H

#include "command/request.h"

/* Loads, analyses, writes and judges. */
enum status run_report(struct request *request);

/* Loads and analyses anew whenever the viewer's page asks. */
enum status serve_report(struct request *request);

/* Loads anew whenever the profile changes. */
enum status serve_to_editor(const struct request *request);

/* Writes one of TRACE_VIEWS. */
enum status show_trace(struct request *request);

/* Carries out --set, --snapshot and --snap. */
enum status control_processes(const struct request *request);

#endif
