/* Running processes and their descendants, from /proc. */
#ifndef PROF_LIVE_FAMILY_H
#define PROF_LIVE_FAMILY_H

#include "base/memory.h"

#include <stdbool.h>
#include <sys/types.h>

typedef LIST(pid_t) pid_list;

/* Unless it is in the list already. */
void add_pid(pid_list *list, pid_t process);

/* Adds the living descendants of those in the list, other than prof. */
void add_descendants(pid_list *family);

/* A copy of the list, with or without those. The caller frees the items. */
pid_list family_of(const pid_list *named, bool with_descendants);

#endif
