/* The data that the server has given out. A refreshed page asks again for that of its snapshots, so
 * earlier loads are kept, as far as 256 MiB hold them. */
#ifndef PROF_VIEWER_LOADS_H
#define PROF_VIEWER_LOADS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

struct server_source {
    /* Gives the page's data as viewer/data.h does, or NULL. `now` is in milliseconds since the
     * epoch, and never the same twice. Calls never overlap. */
    char *(*load)(void *context, int64_t now);
    void *context;
};

struct load {
    int64_t time;
    char *data; /* NULL once it has been dropped */
};

/* Empty when zeroed. */
struct loads {
    LIST(struct load) all;
    size_t dropped; /* how many of the first */
    size_t size;
};

/* If this fails, the loads stay as they were. */
bool load_again(struct loads *loads, struct server_source source);

/* There must be one. */
const char *latest_load(const struct loads *loads);

/* NULL if there is none of that time. */
const char *load_at(const struct loads *loads, int64_t time);

void loads_free(struct loads *loads);

#endif
