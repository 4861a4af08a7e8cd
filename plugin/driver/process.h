/* Running the compiler. Each of these ends profcc if the command cannot be started. */
#ifndef PROF_DRIVER_PROCESS_H
#define PROF_DRIVER_PROCESS_H

#include "driver/words.h"

_Noreturn void process_become(const struct words *command);

/* Returns the command's exit status. If a signal ends the command, it ends profcc too. */
int process_run(const struct words *command);

/* The same, but what it prints on stderr goes to `messages`, for the caller to free. */
int process_run_quietly(const struct words *command, char **messages);

/* What the command prints on stdout and stderr, whatever its status. Its stdin is empty. */
char *process_output(const struct words *command);

#endif
