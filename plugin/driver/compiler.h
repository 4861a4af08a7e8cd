/* Which compiler does the work. */
#ifndef PROF_DRIVER_COMPILER_H
#define PROF_DRIVER_COMPILER_H

#include "driver/words.h"

/* What tells profcc from profc++, profgcc and the others. */
struct driver {
    const char *name;
    const char *compiler;
    /* These two come first. They are null for a driver whose name fixes the compiler. */
    const char *variable;
    const char *preferred_compiler;
    bool links_cxx_library;
};

/* Null if there is none. */
const struct driver *driver_named(const char *name);

struct compiler {
    const struct driver *driver;
    struct words command; /* a launcher such as ccache, the compiler, and its options */
    size_t first_option;  /* in the command */
    bool nested;          /* another profcc started this one, and has added what is needed */
};

enum compiler_family { COMPILER_CLANG, COMPILER_GCC };

/* Never chooses profcc itself, and prepares the environment so that a command which leads back to
 * it by way of a wrapper does not loop. Ends profcc if there is no such compiler. */
struct compiler compiler_find(const struct driver *driver);

/* The same for a command that is known: any launcher's words, and the compiler last. */
struct compiler compiler_adopt(const struct driver *driver, struct words command);

/* Runs the compiler only if its name does not tell. Ends profcc if it is of neither family. */
enum compiler_family compiler_family(const struct compiler *compiler);

/* Whether another program, which may be a cache, stands before the compiler. */
bool compiler_has_launcher(const struct compiler *compiler);

/* The real path of the compiler proper. */
const char *compiler_path(const struct compiler *compiler);

#endif
