/* A child that gives up its access to files before it has done any work holds an empty one. If it
 * never does any, only its parent can remove that. All of this is async-signal-safe, and needs the
 * lock. */
#ifndef PROF_LIFE_EMPTY_FILES_H
#define PROF_LIFE_EMPTY_FILES_H

#include <stdbool.h>

/* In the child. */
void prof_empty_file_announce(void);

/* Removes those that nobody holds any more. Only if asked does it look at those of children that
 * have not been waited for. */
void prof_empty_files_remove(bool of_all_children);

void prof_empty_files_fork_prepare(void);
void prof_empty_files_fork_child(void);

#endif
