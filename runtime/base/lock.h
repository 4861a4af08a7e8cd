/* The one lock, which guards the lists of threads and images and the writing of profiles.
 *
 * Its holder has every signal blocked and counts as inside the runtime, so a signal handler may
 * take it too. It is recursive. The holder must not wait for anything that the program's threads
 * can hold, such as malloc's or the dynamic linker's locks. Probes and samples never take it.
 *
 * A thread with prof_local.crashing set does not wait for ever: it takes the lock from a holder
 * that has written nothing for two seconds. */
#ifndef PROF_BASE_LOCK_H
#define PROF_BASE_LOCK_H

#include <stdbool.h>

void prof_lock(void);
void prof_unlock(void);

/* Takes the lock if that needs no waiting. */
bool prof_try_lock(void);

/* Frees the lock of a holder that did not come along into a child. */
void prof_lock_fork_child(void);

enum { PROF_SPARE_STACK_SIZE = 256 << 10 };

/* Calls a function under the lock and on a stack of the runtime's, as the caller's may be tiny. */
void prof_run_locked(void (*function)(void *), void *argument);

#endif
