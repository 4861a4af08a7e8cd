/* A merged profile: the model as it is once addresses have been given names, so that it reads
 * without the programs. */
#ifndef PROF_MERGED_MERGED_H
#define PROF_MERGED_MERGED_H

#include "read/load.h"

void write_merged(const struct profile *profile, FILE *out);

/* As in struct input_format. */
bool is_merged(const unsigned char *head, size_t size);
bool read_merged(struct loader *loader, const char *path, FILE *file, struct error *error);

#endif
