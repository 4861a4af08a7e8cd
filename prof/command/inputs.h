/* Makes one profile of the files and processes that a request names. */
#ifndef PROF_COMMAND_INPUTS_H
#define PROF_COMMAND_INPUTS_H

#include "command/request.h"

struct inputs {
    struct profile profile; /* a sum, an interval, or a difference */
    struct profile base;
    bool complete; /* all that the user named could be used */
};

/* Gives whether there is anything to show, and prints its own errors. Free them either way. */
bool load_inputs(struct inputs *inputs, const struct request *request);
void inputs_free(struct inputs *inputs);

#endif
