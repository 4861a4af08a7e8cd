/* Tells whether a program that is about to be started is profiled. Async-signal-safe, and it suits
 * a child of vfork. */
#ifndef PROF_LIFE_PROGRAMS_H
#define PROF_LIFE_PROGRAMS_H

#include <stdbool.h>

struct prof_program {
    const char *path; /* null if it is unknown */
    bool is_sought;   /* in PATH, unless it has a slash */
    char *const *arguments;
};

/* A script, or a shell with its command, counts as profiled if it would start a program that is. */
bool prof_program_is_profiled(const struct prof_program *program, char *const *environment);
bool prof_command_is_profiled(const char *command);

#endif
