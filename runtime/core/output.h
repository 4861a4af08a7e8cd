/* Files that are either whole or absent. All of this is async-signal-safe, and errors are negated
 * errnos. */
#ifndef PROF_CORE_OUTPUT_H
#define PROF_CORE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

enum { PROF_PATH_SIZE = 4096 };

/* Daemons clear their umask. */
enum { PROF_FILE_MODE = 0644 };

struct prof_output {
    int descriptor;
    char path[PROF_PATH_SIZE];
    char temporary[PROF_PATH_SIZE];
};

/* These put something before a relative name: a directory, unless that is null; the current one;
 * and PROFDIR or else where the run began. `path` has PROF_PATH_SIZE bytes. */
int prof_join_path(char *path, const char *directory, const char *name);
int prof_absolute_path(char *path, const char *name);
int prof_output_path(char *path, const char *name);

/* Creates a hidden file beside where prof_output_path puts the name, never through a link. Even if
 * it fails, output->path is fit for a message. The second prefers the current directory to where
 * the run began. */
int prof_output_open(struct prof_output *output, const char *name);
int prof_output_open_here(struct prof_output *output, const char *name);

/* Closes the file and gives it its name. Unless it may replace what is there, it takes the first
 * free one of NAME, NAME.1, NAME.2 and so on, which output->path then holds. */
int prof_output_commit(struct prof_output *output, bool replace);
/* Likewise, but replaces only a file that is older than the process and that nobody has locked.
 * Otherwise it takes NAME.PID, or the first free name after that. */
int prof_output_contest(struct prof_output *output);
void prof_output_discard(struct prof_output *output);

#endif
