/* The profiles that one file holds: several, if `cat` joined them or if a process that had given up
 * its privileges appended to it. Either may have put a trace among them. */
#ifndef PROF_READ_PARTS_H
#define PROF_READ_PARTS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Its strings are never NULL. What it does not say of itself is zero or empty. */
struct part {
    char *path;
    uint64_t offset, size;
    bool is_whole_file;
    bool is_trace;
    bool is_complete;
    bool has_stray_bytes; /* behind it */

    uint64_t pid, start, duration; /* as in PROF_CHUNK_PROCESS */
    uint64_t run, revision;
    char *host;
    char *run_directory;
    char *program;  /* its path */
    char *build_id; /* the program's */
};

typedef LIST(struct part) part_list;

/* Appends the parts of a file that can seek, and leaves it at its start. Appends none unless it
 * begins as a profile or a merged profile. Damage is left for the reader of the part to find. */
void parts_find(part_list *parts, const char *path, FILE *file);

/* A copy of the part as a stream of its own, or NULL. */
FILE *part_open(const struct part *part, FILE *file);

/* Drops the traces, with a note. */
void parts_drop_traces(part_list *parts);

/* Drops those for which the list has a later profile of the same process, or the same one in
 * another file. */
void parts_drop_superseded(part_list *parts);

/* Keeps those for which the function is true, in their order. */
void parts_keep(part_list *parts, bool (*is_kept)(const struct part *part, const void *context),
                const void *context);

void parts_free(part_list *parts);

#endif
