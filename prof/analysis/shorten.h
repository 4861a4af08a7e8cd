/* Short names that still differ. */
#ifndef PROF_ANALYSIS_SHORTEN_H
#define PROF_ANALYSIS_SHORTEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct shortening {
    uint32_t function; /* orders those that nothing else tells apart */
    const char *name;  /* tidied */
    const char *file;
    bool is_scoped; /* if not, it is no C++ name, and is not taken apart */
    char *result;   /* the caller frees it */
};

void shorten_names(struct shortening *names, size_t count);

#endif
