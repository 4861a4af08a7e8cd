/* The threads of the process.
 *
 * Records are never freed. Once there are PROF_DISTINCT_THREADS of them, a new thread takes over
 * the record of one that has ended and adds to what it holds, which bounds everything kept per
 * thread. */
#ifndef PROF_CORE_THREAD_H
#define PROF_CORE_THREAD_H

#include "abi/module.h"
#include "base/local.h"
#include "core/signal_stack.h"

enum { PROF_DISTINCT_THREADS = 128, PROF_THREAD_NAME_SIZE = 16 };

/* What a thread that is being created will run. */
struct prof_launch {
    void (*routine)(void);
    void *argument;
    uint64_t hidden_signals;
};

struct prof_thread {
    struct prof_thread *_Atomic next; /* in order of number */
    uint32_t number;                  /* from 1 */
    int id;                           /* the kernel's, of the latest thread */
    uint64_t thread_count;            /* how many it has served; with 0 it is not in the profile */
    /* The running thread's block, or null. Other threads may use it only under the lock. */
    struct prof_local *local;
    char name[PROF_THREAD_NAME_SIZE]; /* see prof_thread_refresh */

    /* Each feature's own. */
    void *sampler;
    void *watch;
    void *stack; /* of probed calls */
    void *tree;
    void *trace;
    void *heap;

    struct prof_thread *next_free;
    struct prof_launch launch;
    uint64_t cpu_time;     /* up to the latest refresh */
    uint64_t cpu_time_end; /* the thread's CPU clock at that moment */
    bool found_late;       /* by its first instrumented call */
    struct prof_signal_stack signal_stack;
};

/* The first record. The list may be walked without the lock. */
struct prof_thread *prof_threads(void);

/* Makes the calling thread known, if it is not. Returns null if the thread has ended or is one of
 * the runtime's, or if memory ran out. Async-signal-safe. */
struct prof_thread *prof_thread_attach(void);

/* Bring name and CPU time up to date, or only the latter. Both need the lock. */
void prof_thread_refresh(struct prof_thread *thread);
void prof_thread_read_time(struct prof_thread *thread);

/* Forgets the storage of threads that ended without running their exit handlers. Needs the lock. */
void prof_threads_drop_vanished(void);

/* For the rest of the core. */

void prof_threads_start(void);
void prof_threads_fork_child(void);

/* prof_module.attach, and what it calls when there may be something to do. */
void prof_attach_entry(void);
void prof_thread_enter_module(struct prof_module *module);

/* Sets a record aside for a thread about to be created, which then calls prof_thread_adopt. */
struct prof_thread *prof_thread_reserve(void);
void prof_thread_cancel_reservation(struct prof_thread *thread);
void prof_thread_adopt(struct prof_thread *thread);

/* The thread pointer of a running thread. */
static inline char *prof_thread_storage(const struct prof_thread *thread)
{
    return (char *)thread->local + (prof_thread_pointer() - (char *)&prof_local);
}

#endif
