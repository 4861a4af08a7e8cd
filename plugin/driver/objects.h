/* Searches the object files of a link, in archives too. */
#ifndef PROF_DRIVER_OBJECTS_H
#define PROF_DRIVER_OBJECTS_H

#include "driver/request.h"

#include <gelf.h>

/* `object` may be null, or no ELF file at all. */
typedef bool object_test(Elf *object, void *context);

/* These name the first object that passes, as "FILE" or "ARCHIVE(MEMBER)", or give null. */
const char *objects_find_in_file(const char *path, object_test *test, void *context);

/* Looks in the command's files, and in those of its -l archives that are in a -L directory. */
const char *objects_find_in_inputs(const struct request *request, object_test *test, void *context);

#endif
