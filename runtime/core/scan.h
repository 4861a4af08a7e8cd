/* Brings the list of images up to date with the dynamic linker's. */
#ifndef PROF_CORE_SCAN_H
#define PROF_CORE_SCAN_H

#include <stdbool.h>

/* Not async-signal-safe. Call it without the lock. */
void prof_scan_images(void);

/* False in a namespace of dlmopen's, which has a libc of its own and does not hold the program. */
bool prof_scan_sees_program(void);

#endif
