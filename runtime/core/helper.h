/* Threads of the runtime's own. */
#ifndef PROF_CORE_HELPER_H
#define PROF_CORE_HELPER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct prof_helper {
    void (*run)(struct prof_helper *helper); /* returns once prof_helper_wait returns false */
    /* It gets an empty table of descriptors to itself where the kernel allows, so that the program
     * can neither see nor close its files. */
    bool private_descriptors;
    pthread_t thread;
    int id;
    void *stack;
    size_t stack_size;
    bool running;
    bool shares_descriptors; /* it runs with the program's table */
    atomic_bool stopping;
    _Atomic uint32_t woken;
    _Atomic uint32_t has_call; /* to make at its next wait */
    uint64_t cpu_time;         /* at its latest wait */
};

/* Starts a thread that has every signal blocked, counts as inside the runtime and is not in the
 * profile. Returns 0 or a negated errno. It may be called again in a child of fork, but is not
 * async-signal-safe. Call it without the lock. */
int prof_helper_start(struct prof_helper *helper);

/* Until they have all begun, libc makes system calls for them. */
void prof_helpers_await_start(void);

/* For the helper: sleeps until woken or for so long. Returns false when it is to stop. */
bool prof_helper_wait(struct prof_helper *helper, uint64_t nanoseconds);

/* Both are async-signal-safe. The second gives the CPU time of all helpers up to their latest
 * waits. */
void prof_helper_wake(struct prof_helper *helper);
uint64_t prof_helpers_time(void);

/* Waits for the helper, if it runs, to end. Call it without the lock. */
void prof_helper_stop(struct prof_helper *helper);

/* Whether any runs. */
bool prof_helpers_exist(void);

/* Has each make a system call, and waits some seconds at most for that. For one thread only. */
void prof_helpers_call(long number, const long arguments[3]);

/* After the features have stopped them: has them start again from this thread, if they may. */
void prof_helpers_restart(void);

/* In a child's handler of fork: has the features restart their helpers. If the fork lies between
 * the other two calls, that waits for the second, which returns its argument. */
void prof_helpers_fork_child(void);
void prof_helpers_await_fork(void);
int prof_helpers_after_fork(int result);

/* For a child of _Fork, in which creating a thread could deadlock. */
void prof_helpers_forbid(void);

#endif
