/* What a new program gets from this one: the signals that it would have got, and word of the run.
 * All of this is async-signal-safe, and suits a child of vfork. */
#ifndef PROF_LIFE_INHERITANCE_H
#define PROF_LIFE_INHERITANCE_H

#include "life/programs.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Around the call that starts it. The first returns the mask that the second restores. */
uint64_t prof_inheritance_begin(void);
void prof_inheritance_end(uint64_t mask);

struct prof_bequest {
    char *const *environment;
    bool has_file; /* the held one stays open for it */
};

/* The second may build the environment in `room`, which needs as many entries as the first says.
 * Call the third once the program has started, or failed to. */
size_t prof_environment_room(char *const *environment);
struct prof_bequest prof_bequest_for(const struct prof_program *program, char *const *environment,
                                     char **room);
void prof_bequest_end(struct prof_bequest bequest);

/* Takes out what the runtime added. Only while no other thread runs. */
void prof_environment_hide_own(char **environment);

#endif
