/* What a new program gets from this one: the signals that it would have got, and word of the run.
 * All of this is async-signal-safe, and suits a child of vfork. */
#ifndef PROF_LIFE_INHERITANCE_H
#define PROF_LIFE_INHERITANCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Around the call that starts it. The first returns the mask that the second restores. */
uint64_t prof_inheritance_begin(void);
void prof_inheritance_end(uint64_t mask);

/* Returns the environment to give the program at `path`, which may be null. It may build that in
 * `room`, which needs as many entries as the first function says. For exec it may also leave the
 * held file open. */
size_t prof_environment_room(char *const *environment);
char *const *prof_environment_for(const char *path, bool is_exec, char *const *environment,
                                  char **room);

/* Takes out what the runtime added. Only while no other thread runs. */
void prof_environment_hide_own(char **environment);

#endif
