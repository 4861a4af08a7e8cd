/* Reads the profiles of abi/profile.h. */
#ifndef PROF_READ_PROFILE_FILE_H
#define PROF_READ_PROFILE_FILE_H

#include "read/load.h"

/* As input_format.read. */
bool read_profile_file(struct loader *loader, const char *path, FILE *file, struct error *error);

#endif
