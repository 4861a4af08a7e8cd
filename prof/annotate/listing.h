/* A function's source, with the time of each line. */
#ifndef PROF_ANNOTATE_LISTING_H
#define PROF_ANNOTATE_LISTING_H

#include "analysis/report.h"
#include "output/output.h"

struct listed_line {
    uint32_t number;
    int64_t time;
    char *text; /* NULL if the file could not be read */
};

struct listing {
    uint32_t function;
    const char *file;
    int64_t time;      /* its own, with that of its marks */
    int64_t elsewhere; /* the part of that which is on none of these lines */
    LIST(struct listed_line) lines;
};

/* The profile must have its samples. `source_directory` may be NULL. Problems with the source file
 * are warnings. */
void listing_build(struct listing *listing, const struct profile *profile, uint32_t function,
                   const char *source_directory);
void listing_free(struct listing *listing);

/* The report is a flat one, with a graph around the listed functions. */
void write_listings_text(const struct listing *listings, size_t count, const struct report *report,
                         const struct output *output);
void write_listings_json(const struct listing *listings, size_t count, const struct report *report,
                         const struct output *output);

#endif
