/* When and where profiles are written. All of this is async-signal-safe, and does nothing in a
 * child of vfork. */
#ifndef PROF_LIFE_SAVE_H
#define PROF_LIFE_SAVE_H

#include "abi/profile.h"

#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

/* Writes the process's profile, in place of any that it wrote before. The process may go on. */
void prof_save_profile(enum prof_ending ending, int signal);

/* Writes a profile and carries on. A null name stands for the next mon.out.PID.snapN. Returns 0, or
 * a negated errno after a message. Async-signal-safe. */
int prof_save_snapshot(const char *name);

/* As with a null name, and gives the file's path, of up to PROF_PATH_SIZE bytes. */
int prof_save_next_snapshot(char *path);

/* Writes a snapshot that takes no number, even if PROFDIR is empty, and without a message. */
int prof_save_to_descriptor(int descriptor);

/* The program is about to give up some access, perhaps to where the profile goes. Saves, and keeps
 * the file open for what follows. `is_last_chance`: it may not even write later on, and the profile
 * must then say so. Not for a child of vfork. */
void prof_save_and_hold(bool is_last_chance);
bool prof_save_has_yet_to_hold(void);

/* The program's handler of a fault or abort is about to run. With a context, the features are told.
 */
void prof_save_before_handler(const siginfo_t *information, const ucontext_t *context);

/* The process is ending: of a signal or, with null arguments, by exit. Only the first of these
 * calls writes anything, and only the first form does not allow for vfork. */
void prof_finish(const siginfo_t *information, const ucontext_t *context);
void prof_finish_at_exit(void);
void prof_finish_at_kill(void);

/* After PROF_ENDING_MONITOR the profile stands as it is until this is called. Needs the lock. */
void prof_save_again_later(void);

/* Needs the lock. */
void prof_save_fork_child(void);

#endif
