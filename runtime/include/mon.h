/* Control of the profile from inside a program. See monitor(3). */
#ifndef PROF_MON_H
#define PROF_MON_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned short WORD;

/* With a range: discards the samples so far, keeps the counts, and from now on samples only
 * addresses from lowpc up to highpc. With a null lowpc: stops recording and writes the profile. The
 * other arguments are not used, since the runtime has memory of its own. */
void monitor(int (*lowpc)(void), int (*highpc)(void), WORD *buffer, size_t bufsize,
             size_t nfunc) __asm__("prof_monitor");

/* Stops recording if mode is 0, and otherwise resumes it. */
void moncontrol(int mode);

/* Writes a profile to the file `name` and carries on. Returns 0, or -1 if nothing was written. */
int prof_snapshot(const char *name);

/* Tell the heap profiler that a pool of the program's own has given out a block, or is about to
 * take one back. A null pointer is ignored. */
void prof_allocated(const void *block, size_t size);
void prof_freed(const void *block);

#ifdef __cplusplus
}
#endif

#endif
