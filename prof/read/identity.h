/* Which process a profile describes, without reading the rest of it. */
#ifndef PROF_READ_IDENTITY_H
#define PROF_READ_IDENTITY_H

#include "model/profile.h"

#include <stdio.h>

/* Sets pid, start and duration, and leaves the file at its start. False unless the file begins as a
 * profile of abi/profile.h does. */
bool read_identity(FILE *file, struct process *process);

#endif
