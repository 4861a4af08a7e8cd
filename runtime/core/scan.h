/* Brings the list of images up to date with the dynamic linker's. */
#ifndef PROF_CORE_SCAN_H
#define PROF_CORE_SCAN_H

/* Not async-signal-safe. Call it without the lock. */
void prof_scan_images(void);

#endif
