/* Ties the modules of a profile to their files, and so addresses to rows. Each file is opened once,
 * when it is first needed. A file that is not the one that ran is never used: the user is told why,
 * and the module's time goes to one row named after it. */
#ifndef PROF_SYMBOLS_IMAGES_H
#define PROF_SYMBOLS_IMAGES_H

#include "model/profile.h"

struct symbol_options {
    const char *program;         /* as the user named it; NULL tries a.out */
    const char *debug_directory; /* searched before /usr/lib/debug; may be NULL */
    bool program_is_hint;        /* it is no error if the profile is of another program */
    bool all_functions;          /* give rows to functions that have neither time nor calls */
    bool no_files;               /* open nothing */
};

/* Samples at one address. */
struct hit {
    uint32_t module; /* 0 if none */
    uint64_t address;
    uint32_t mark; /* the thread's current one, or 0 */
    uint32_t mark_owner;
    int64_t count;
    int64_t time;
};

struct placement {
    uint32_t function;         /* the row under -g */
    uint32_t global_function;  /* the row under -l */
    uint32_t machine_function; /* the row under -g if nothing had been inlined or marked */
    bool displaced;            /* global_function only precedes the code in memory */
    bool probed;               /* the machine function makes its own node in a call tree */
};

struct images;

struct images *images_create(struct profile *profile, const struct symbol_options *options);
void images_free(struct images *images);

/* The rows for an address, which is as in the module's file. A module with neither a build id nor a
 * size matches any file. */
struct placement images_place(struct images *images, uint32_t module, uint64_t address);

/* Adds the time to the flat profile, to the current process and, if selected, to the samples. */
struct placement images_add_hit(struct images *images, const struct hit *hit);

/* Gives the profile's functions their addresses and aliases. It fails, with a message, if the
 * program that the user named is not one that was profiled. */
bool images_finish(struct images *images);

#endif
