/* The runtime's start. */
#ifndef PROF_LIFE_START_H
#define PROF_LIFE_START_H

#include <stdbool.h>

/* Only the first call does anything. `first` says that nothing else in the process has run yet. */
void prof_start(int argc, char **argv, char **environment, bool first);

/* From now on, modules that register are left to run as they do without a runtime. */
void prof_start_never(void);

#endif
