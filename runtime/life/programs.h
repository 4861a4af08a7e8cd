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

/* A shell counts as profiled if its command does, and that if it names a profiled program outright.
 */
bool prof_program_is_profiled(const struct prof_program *program);
bool prof_command_is_profiled(const char *command);

#endif
