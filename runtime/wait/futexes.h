/* The words on which threads wait, and who holds the mutexes among them. Nothing is hooked, so
 * taking a lock costs what it did. All but prof_mutexes_note_sample need the lock. */
#ifndef PROF_WAIT_FUTEXES_H
#define PROF_WAIT_FUTEXES_H

#include "core/thread.h"
#include "wait/task.h"

/* What an entry of a table of waits is about. Each futex, and each pair of a mutex and a thread
 * that held it, gets a further number. */
enum { PROF_SUBJECT_BLOCKED, PROF_SUBJECT_FIRST_FUTEX };

struct prof_futex {
    uint64_t address; /* as in the file */
    uint32_t module;
    uint32_t holder; /* a thread's number, or 0 in the subject of the waiters */
};

/* PROF_SUBJECT_BLOCKED if there is no room. */
uint32_t prof_futex_subject(uintptr_t address, uint32_t holder);
const struct prof_futex *prof_futex_of(uint32_t subject);

/* The word that a call waits on, or 0; and whether that call could be a mutex's. */
uintptr_t prof_futex_awaited(const struct prof_blocked_call *call);
bool prof_futex_may_be_mutex(const struct prof_blocked_call *call);

struct prof_holder {
    uint32_t thread, frame;
};

/* The thread that holds a mutex for which another waits, or null. `sampled` is where a thread was
 * last found running with that mutex, or all zero. */
struct prof_thread *prof_mutex_find_owner(uintptr_t address, uint64_t now,
                                          struct prof_holder *sampled);

/* In the sampling handler: the calling thread is running at this frame. */
void prof_mutexes_note_sample(uint32_t frame);

void prof_futexes_fork_child(void);

#endif
