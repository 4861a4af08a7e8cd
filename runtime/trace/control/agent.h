/* agent=PATH. */
#ifndef PROF_TRACE_CONTROL_AGENT_H
#define PROF_TRACE_CONTROL_AGENT_H

#include <stdbool.h>

/* Fails after a message. Call it without the core's lock. */
bool prof_trace_load_agent(const char *path);

#endif
