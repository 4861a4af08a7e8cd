/* --set, --snapshot and --snap. */
#ifndef PROF_LIVE_CONTROL_H
#define PROF_LIVE_CONTROL_H

#include "live/request.h"

/* Has each process take the actions in order, up to the first that fails. Prints its own errors. */
bool live_carry_out(const struct live_request *request);

#endif
