/* The frames above main, a thread's start routine, a constructor or an exit handler. */
#ifndef PROF_READ_PRELUDE_H
#define PROF_READ_PRELUDE_H

#include "model/profile.h"
#include "symbols/location.h"

enum standing {
    STANDING_PROGRAM, /* a tree starts at the first such frame */
    STANDING_PRELUDE, /* shown only in a stack that never reaches the program, as the loader's */
    STANDING_STARTER, /* shown only if the stack ends in it */
};

/* Of a frame that has none of the program's above it. */
enum standing prelude_standing(const struct profile *profile, const struct source_frame *frame);

/* libc, a C++ library, the dynamic linker, or a runtime that stands before them. */
bool is_language_library(const struct module *module);

#endif
