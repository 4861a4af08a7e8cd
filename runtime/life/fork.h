/* Makes a forked child a profiled process of its own. All of this is async-signal-safe. */
#ifndef PROF_LIFE_FORK_H
#define PROF_LIFE_FORK_H

#include <stdbool.h>

void prof_fork_prepare(void);
void prof_fork_parent(void);
void prof_fork_child(void);

/* Whether the calling thread is between those calls. */
bool prof_fork_is_under_way(void);

#endif
