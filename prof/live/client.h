/* prof's side of abi/live.h. */
#ifndef PROF_LIVE_CLIENT_H
#define PROF_LIVE_CLIENT_H

#include "abi/live.h"
#include "base/message.h"

#include <stdio.h>

/* Has the process carry out a command, and repeats on stderr what it had to say. Gives the result
 * as a stream at its start, which the caller closes, or NULL. The error does not name the process.
 */
FILE *live_ask(pid_t process, enum prof_live_command command, const char *text,
               struct error *error);

/* Whether it could be asked. */
bool live_listens(pid_t process, struct error *error);

#endif
