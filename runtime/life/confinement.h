/* A program that gives up its privileges, its view of the files, or some system calls. */
#ifndef PROF_LIFE_CONFINEMENT_H
#define PROF_LIFE_CONFINEMENT_H

#include <stdbool.h>

/* Whether a system call of this number can do so. */
bool prof_may_confine(long number);

/* Prepares for such a call, and makes it through libc's syscall. */
long prof_confine(long number, const long arguments[6]);

#endif
