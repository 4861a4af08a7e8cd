/* What prof reads when it is given no profile: the run that left mon.out. */
#ifndef PROF_READ_RUN_H
#define PROF_READ_RUN_H

#include "read/load.h"

/* Adds the run's processes that are the same program: the one that the options name, if it is among
 * them. Says how many those are, and names the other profiles of that time. `path` is mon.out's. */
void loader_add_run(struct loader *loader, const char *path);

#endif
