/* A process that sends SIGKILL to itself. */
#ifndef PROF_LIFE_OWN_KILL_H
#define PROF_LIFE_OWN_KILL_H

/* Writes the last profile if this system call would do so. Async-signal-safe. */
void prof_expect_kill(long number, long first, long second, long third);

#endif
