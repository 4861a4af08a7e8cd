/* The command that profcc runs: the user's, and what profiling adds to it. */
#ifndef PROF_DRIVER_COMMAND_H
#define PROF_DRIVER_COMMAND_H

#include "driver/compiler.h"
#include "driver/request.h"

/* Adds only options that the request will use, since Clang warns of the others. */
struct words command_compose(const struct compiler *compiler, const struct request *request);

#endif
