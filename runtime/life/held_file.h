/* A profile's file, kept open by a process that is giving up the right to create one. That leaves
 * the program with access to this file alone. Children that it forks afterwards share it, so each
 * profile is appended, and a reader takes the last of each process. All of this is
 * async-signal-safe, and what changes anything needs the lock. */
#ifndef PROF_LIFE_HELD_FILE_H
#define PROF_LIFE_HELD_FILE_H

#include "life/profile.h"

#include <stdbool.h>

/* Its descriptor, or -1. */
int prof_held_file(void);

/* Whether there is one that nobody has removed; whether that is this process's, and not a parent's;
 * and whether its path leads elsewhere now, as after chroot. */
bool prof_held_file_exists(void);
bool prof_held_file_is_own(void);
bool prof_held_file_is_out_of_sight(void);

/* Returns another descriptor for a file, out of the program's way, or a negated errno. The file is
 * locked, so that no other run replaces it. */
int prof_held_file_prepare(int descriptor);
void prof_held_file_adopt(int descriptor, const char *path);

/* Returns 0 or a negated errno, and gives the file's path, of up to PROF_PATH_SIZE bytes. */
int prof_held_file_append(const struct prof_occasion *occasion, char *path);

#endif
