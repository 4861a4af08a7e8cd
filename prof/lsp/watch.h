/* Which profile to show, and whether it has changed. It looks at the files again and again, which
 * works with every editor and file system. */
#ifndef PROF_LSP_WATCH_H
#define PROF_LSP_WATCH_H

#include "base/pool.h"

#include <stdbool.h>

/* Zeroed, with `inputs` set, it has seen nothing. */
struct watch {
    string_list inputs; /* those that the user named; if none, the roots are searched */
    string_list roots;  /* of the workspace */
    string_list candidates;
    const char *newest; /* of the candidates; NULL if none is there */
    struct pool paths;
    int64_t next_search;
    uint32_t stamp, stamp_of_run;
    bool has_looked;
};

void watch_add_root(struct watch *watch, const char *path);

/* Whether there is something else to show than at the last call. Unless `thorough`, it takes only a
 * few system calls, and may miss a new directory or a late process of the run. */
bool watch_changed(struct watch *watch, bool thorough);

void watch_free(struct watch *watch);

/* From some fixed time. */
int64_t milliseconds_now(void);

#endif
