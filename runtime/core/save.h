/* When and where profiles are written. All of this is async-signal-safe, and does nothing in a
 * child of vfork. */
#ifndef PROF_CORE_SAVE_H
#define PROF_CORE_SAVE_H

#include "abi/profile.h"

#include <signal.h>
#include <ucontext.h>

/* Writes the process's profile, in place of any that it wrote before. The process may go on. */
void prof_save_profile(enum prof_ending ending, int signal);

/* The process is ending. Only the first of these calls writes anything. */
void prof_finish_at_exit(void);
void prof_finish_at_signal(int signal, const siginfo_t *information, const ucontext_t *context);

/* After PROF_ENDING_MONITOR the profile stands as it is until this is called. Needs the lock. */
void prof_save_again_later(void);

/* Needs the lock. */
void prof_save_fork_child(void);

#endif
