/* The sources of functions, with the figures of each line. */
#ifndef PROF_ANALYSIS_LISTING_H
#define PROF_ANALYSIS_LISTING_H

#include "analysis/line_figures.h"

struct listed_line {
    uint32_t number;
    const char *text;                   /* NULL if the file could not be read */
    const struct line_figures *figures; /* never NULL, but all zeros for most lines */
};

struct listing {
    uint32_t function;
    const char *file;
    struct source_line own;       /* self figures of the whole function, with those of its marks */
    struct source_line elsewhere; /* the figures of code that is on none of these lines */
    LIST(struct listed_line) lines;
    int open_error;     /* errno, if the file could not be read */
    bool file_is_newer; /* than the program, so its lines may have moved */
    bool lacks_lines;   /* it took time, but no line table covers any of that */
};

struct listings {
    LIST(struct listing) list; /* by file and line */
    struct line_index index;
    struct pool texts;
};

/* `wanted` has a flag for each function. The profile must have been read with selection.samples.
 * `source_directory` may be NULL. Each file is read once, and nothing is printed. */
void listings_build(struct listings *listings, const struct profile *profile, const bool *wanted,
                    const char *source_directory);
void listings_free(struct listings *listings);

#endif
