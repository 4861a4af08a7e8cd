/* The file or terminal that a request writes to. */
#ifndef PROF_COMMAND_DESTINATION_H
#define PROF_COMMAND_DESTINATION_H

#include "command/request.h"

bool writes_to_stdout(const struct request *request);

/* Sets request->output.stream and the properties of the terminal. Both print their own errors. */
bool open_destination(struct request *request);
bool close_destination(struct request *request);

#endif
