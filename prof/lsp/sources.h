/* The source files that the editor has asked about. A profile's lines are those of the text that
 * the program was built from, so each saved version is remembered, and compared with today's. */
#ifndef PROF_LSP_SOURCES_H
#define PROF_LSP_SOURCES_H

#include "base/map.h"
#include "base/pool.h"
#include "lsp/document.h"

struct saved_version {
    int64_t modified; /* since the epoch */
    struct document document;
};

struct source {
    const char *path;
    char *uri; /* as the editor spells it, once it has */
    bool is_open;
    struct document edited; /* while it is open */
    LIST(struct saved_version) saved;

    /* Set by source_align. */
    const struct document *built, *current;
    uint32_t *targets; /* as match_lines gives them; NULL after a change */
    int64_t build_time;
    bool is_doubtful; /* every version that was seen is newer than the build */
    bool told_of_doubt;
};

/* Empty when zeroed. */
struct sources {
    LIST(struct source *) all;
    struct pool paths;
    struct map index; /* path -> index + 1 */
};

/* Finds or adds it. The path has no links. */
struct source *sources_get(struct sources *sources, const char *path);

/* Notes what has been saved since. */
void sources_look_at_files(struct sources *sources);

void sources_free(struct sources *sources);

void source_look_at_file(struct source *source);

/* Call it after changing `edited` or `is_open`. */
void source_changed(struct source *source);

void source_align(struct source *source, int64_t build_time);

/* Where a line of the profile, numbered from 1, is now; NO_LINE if it has changed. The source must
 * be aligned. */
uint32_t source_line_now(const struct source *source, uint32_t number);

/* Since the epoch; 0 if there is no such file. */
int64_t modification_time(const char *path);

#endif
