/* A run is a profiled process with all that it starts. Programs learn of theirs from a variable,
 * which the runtime adds to their environment and takes out again as they start. */
#ifndef PROF_CORE_RUN_H
#define PROF_CORE_RUN_H

#include <stdbool.h>
#include <stdint.h>

#define PROF_RUN_VARIABLE "PROFRUN"

struct prof_run {
    uint64_t id;           /* when it began */
    const char *directory; /* where it began; null if that had no path */
    bool is_inherited;     /* from an earlier program */
    const char *variable;  /* with its name; null if there is nothing to pass on */
};

extern struct prof_run prof_run __attribute__((visibility("hidden")));

/* The variable's value may be null. */
void prof_run_start(const char *value, uint64_t now);

/* Takes a number and a colon from the start of a variable's value. Returns 0 if they are not there.
 */
uint64_t prof_take_field(const char **text);

/* Async-signal-safe. */
bool prof_run_directory_is_current(void);

#endif
