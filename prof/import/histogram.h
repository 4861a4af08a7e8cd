/* A profile of the older kind: calls by address, and clock ticks in buckets of addresses. It names
 * neither its functions nor its program. */
#ifndef PROF_IMPORT_HISTOGRAM_H
#define PROF_IMPORT_HISTOGRAM_H

#include "read/load.h"

struct bucket {
    uint64_t start;
    uint64_t end;
    int64_t ticks;
};

struct arc {
    uint64_t callee; /* any address in it */
    int64_t calls;
    uint64_t caller; /* likewise, if histogram.has_callers */
};

/* Empty when zeroed. */
struct histogram {
    LIST(struct bucket) buckets; /* those that have ticks */
    LIST(struct arc) sites;
    uint64_t rate;
    bool has_callers;
};

/* Reads exactly `size` bytes, or fails with the name of what they were to be. */
bool read_exactly(FILE *file, void *bytes, size_t size, const char *what, struct error *error);

/* Reads `count` 16-bit buckets, which divide the addresses evenly. */
bool histogram_read_buckets(struct histogram *histogram, FILE *file, uint64_t low, uint64_t high,
                            uint64_t count, struct error *error);

/* Adds it to the loader's profile, unless it does not fit the program. */
bool histogram_load(const struct histogram *histogram, struct loader *loader, const char *path,
                    struct error *error);

void histogram_free(struct histogram *histogram);

#endif
