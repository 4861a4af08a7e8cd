/* Running a command that links, and mending or explaining what profiling does to a link. */
#ifndef PROF_DRIVER_LINK_H
#define PROF_DRIVER_LINK_H

#include "driver/request.h"

/* Returns the status for profcc to exit with. */
int link_and_check(const struct words *command, const struct request *request);

#endif
