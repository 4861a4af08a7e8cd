/* Files that are either whole or absent. All of this is async-signal-safe, and errors are negated
 * errnos. */
#ifndef PROF_CORE_OUTPUT_H
#define PROF_CORE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

enum { PROF_PATH_SIZE = 4096 };

struct prof_output {
    int descriptor;
    char path[PROF_PATH_SIZE];
    char temporary[PROF_PATH_SIZE];
};

/* Puts the current directory before a relative name. `path` has PROF_PATH_SIZE bytes. */
int prof_absolute_path(char *path, const char *name);

/* Puts a relative name in PROFDIR, if that is set. `path` has PROF_PATH_SIZE bytes. */
int prof_output_path(char *path, const char *name);

/* Creates a hidden file beside where prof_output_path puts the name, never through a link. Even if
 * it fails, output->path is fit for a message. */
int prof_output_open(struct prof_output *output, const char *name);

/* Closes the file and gives it its name. Unless it may replace what is there, it takes the first
 * free one of NAME, NAME.1, NAME.2 and so on, which output->path then holds. */
int prof_output_commit(struct prof_output *output, bool replace);
void prof_output_discard(struct prof_output *output);

#endif
