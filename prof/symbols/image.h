/* One module's file, tied to the rows of a profile. */
#ifndef PROF_SYMBOLS_IMAGE_H
#define PROF_SYMBOLS_IMAGE_H

#include "model/profile.h"
#include "symbols/binary.h"
#include "symbols/debug_info.h"
#include "symbols/location.h"

struct image {
    struct profile *profile;
    uint32_t module;
    struct binary *binary; /* NULL if the file could not be used */
    char *trouble;         /* why not, until the user has been told */
    struct debug_info *info;
    bool info_opened;
    const char *lack_told; /* the last reason that the user got for missing inlined functions */
    struct map marks;      /* routine, function of a mark that it holds -> 1 */
    struct map copies;     /* the entry of an inlined copy, 0 -> its function */
};

/* Takes over the binary, which may be NULL. */
void image_init(struct image *image, struct profile *profile, uint32_t module,
                struct binary *binary);
void image_free(struct image *image);

/* Whether it is profpass's own code. `routine` may be 0. */
bool image_is_runtime(const struct image *image, uint32_t routine);

/* These find or add a function of the profile. Routine 0 stands for the module's nameless code. */
uint32_t image_record_row(const struct image *image, uint32_t record);
uint32_t image_routine_row(const struct image *image, uint32_t routine);

/* A machine function, at no line in particular. */
struct source_frame image_routine_frame(const struct image *image, uint32_t routine);

/* The caller frees the location's chain. */
struct location image_locate(struct image *image, uint64_t address);

/* Gives the module's rows their addresses and aliases; with `all`, adds the rows that are missing.
 */
void image_describe_functions(struct image *image, bool all);

#endif
