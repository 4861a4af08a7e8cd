/* The functions of struct input_format for gprof's gmon.out and for System V's own mon.out. Both
 * are read in this machine's byte order and word size. */
#ifndef PROF_IMPORT_IMPORT_H
#define PROF_IMPORT_IMPORT_H

#include "read/load.h"

bool is_gmon(const unsigned char *head, size_t size);
bool read_gmon(struct loader *loader, const char *path, FILE *file, struct error *error);

bool is_system_v(const unsigned char *head, size_t size);
bool read_system_v(struct loader *loader, const char *path, FILE *file, struct error *error);

#endif
