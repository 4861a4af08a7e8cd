/* One module's file, tied to the rows of a profile. */
#ifndef PROF_SYMBOLS_IMAGE_H
#define PROF_SYMBOLS_IMAGE_H

#include "symbols/binary.h"
#include "symbols/debug_info.h"
#include "symbols/images.h"

struct image {
    struct profile *profile;
    uint32_t module;
    struct binary *binary; /* NULL if the file could not be used */
    struct debug_info *info;
    bool info_opened;
    struct map marks; /* routine, function of a mark that it holds -> 1 */
};

struct location {
    struct placement placement;
    uint32_t routine;
    bool inlining_known; /* placement.function is surely the innermost function with a row */
};

/* Takes over the binary, which may be NULL. */
void image_init(struct image *image, struct profile *profile, uint32_t module,
                struct binary *binary);
void image_free(struct image *image);

struct location image_locate(struct image *image, uint64_t address);

/* Whether time at a location belongs to the region of a mark that was current. */
bool image_mark_applies(const struct image *image, const struct location *location, uint32_t mark,
                        uint32_t owner);

/* Sets the file and line. */
void image_find_source(struct image *image, struct sample *sample);

/* Gives the module's rows their addresses and aliases; with `all`, adds the rows that are missing.
 */
void image_describe_functions(struct image *image, bool all);

#endif
