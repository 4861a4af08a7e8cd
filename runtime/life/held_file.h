/* A profile's file, kept open by a process that is giving up the right to create one. That leaves
 * the program with access to this file alone. Children that it forks afterwards share it, so each
 * profile is appended, and a reader takes the last of each process. All of this is
 * async-signal-safe, and what changes anything needs the lock. */
#ifndef PROF_LIFE_HELD_FILE_H
#define PROF_LIFE_HELD_FILE_H

#include <stdbool.h>

#define PROF_HELD_VARIABLE "PROFFILE"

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

/* The first leaves the descriptor open for a new program, and returns the variable that tells of
 * it. The second undoes that. Both suit a child of vfork. The third is for the new program. */
const char *prof_held_file_bequeath(void);
void prof_held_file_keep(void);
void prof_held_file_inherit(void);

void prof_held_file_fork_child(void);

enum prof_held_kind { PROF_HELD_PROFILE, PROF_HELD_SNAP, PROF_HELD_KIND_COUNT };

typedef int prof_held_writer(int descriptor, const void *argument);

/* Returns 0 or a negated errno. What the process appended before of that kind is withdrawn, which
 * leaves a hole, or flush= would fill the disk. */
int prof_held_file_append(enum prof_held_kind kind, prof_held_writer *writer, const void *argument);
void prof_held_file_withdraw(enum prof_held_kind kind);

/* As it was when the file was opened. */
const char *prof_held_file_path(void);

#endif
