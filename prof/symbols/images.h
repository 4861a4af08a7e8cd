/* Ties the modules of a profile to their files, and so addresses to rows. Each file is opened once,
 * when it is first needed. A file that is not the one that ran is never used: the user is told why,
 * and the module's time goes to one row named after it. */
#ifndef PROF_SYMBOLS_IMAGES_H
#define PROF_SYMBOLS_IMAGES_H

#include "model/profile.h"
#include "symbols/location.h"

struct symbol_options {
    const char *program;         /* as the user named it; NULL tries a.out */
    const char *debug_directory; /* searched before /usr/lib/debug; may be NULL */
    bool program_is_hint;        /* it is no error if the profile is of another program */
    bool all_functions;          /* give rows to functions that have neither time nor calls */
    bool no_files;               /* open nothing */
};

struct images;

struct images *images_create(struct profile *profile, const struct symbol_options *options);
void images_free(struct images *images);

/* The address is as in the module's file. A module with neither a build id nor a size matches any
 * file. The location lives as long as the images. */
const struct location *images_locate(struct images *images, uint32_t module, uint64_t address);

/* The row of a module's global function, or 0. Only an exported one, if the call comes from
 * outside. */
uint32_t images_find_function(struct images *images, uint32_t module, const char *name,
                              bool from_outside);

/* Whether the module has an instrumented machine function for this function of the source. */
bool images_has_counted_copy(struct images *images, uint32_t module, const char *name);

/* Whether the location's machine function has a copy of the mark. */
bool images_holds_mark(struct images *images, const struct location *location, uint32_t mark);

/* Whether a return address is that of a signal handler, and so follows no call. */
bool images_returns_from_signal(struct images *images, uint32_t module, uint64_t address);

struct image *images_image(struct images *images, uint32_t module);

/* Gives the profile's functions their addresses and aliases. It fails, with a message, if the
 * program that the user named is not one that was profiled. */
bool images_finish(struct images *images);

#endif
