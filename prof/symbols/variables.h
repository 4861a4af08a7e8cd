/* The names of data. */
#ifndef PROF_SYMBOLS_VARIABLES_H
#define PROF_SYMBOLS_VARIABLES_H

#include "symbols/images.h"

/* Strings live as long as the images. */
struct variable {
    const char *name; /* NULL if no symbol holds the address */
    const char *file; /* of a static; else NULL */
    uint64_t address;
    uint64_t size;
};

/* The address is as in the module's file. */
struct variable images_find_variable(struct images *images, uint32_t module, uint64_t address);

#endif
