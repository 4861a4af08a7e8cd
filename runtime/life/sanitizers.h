/* A sanitizer that has found a fault or a leak ends the process by a system call of its own. */
#ifndef PROF_LIFE_SANITIZERS_H
#define PROF_LIFE_SANITIZERS_H

/* Asks to be called back first. Only before the program runs, since it may ask for the same. */
void prof_sanitizers_start(void);

/* Among the destructors, after which leaks are reported: saves, in case the program did ask. */
void prof_sanitizers_expect_exit(void);

#endif
