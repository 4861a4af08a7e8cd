/* Sums files and directories into one profile. */
#ifndef PROF_READ_LOAD_H
#define PROF_READ_LOAD_H

#include "base/message.h"
#include "model/profile.h"
#include "read/parts.h"
#include "symbols/tail_calls.h"

#include <stdio.h>

struct loader;

enum { INPUT_HEAD_SIZE = 64 };

struct input_format {
    const char *name;
    /* Sees the file's first INPUT_HEAD_SIZE bytes, or all of a shorter file. */
    bool (*recognises)(const unsigned char *head, size_t size);
    /* Adds the file, which is at its start, to loader->profile, beginning with profile_add_process.
     * It fails only if it has added no calls or time; it warns of damage that it can read past.
     * The error need not name the file. */
    bool (*read)(struct loader *loader, const char *path, FILE *file, struct error *error);
    bool must_be_named; /* in a directory it would repeat a profile beside it */
};

struct load_options {
    struct symbol_options symbols;
    /* Tried in order, up to one without a name; then come profiles of abi/profile.h. May be NULL.
     */
    const struct input_format *formats;
    /* If set, the inputs start an interval that ends with this profile. Those of processes that are
     * not in it are left out, and the warnings that it had are not repeated. */
    const struct profile *later;
    bool defers_losses; /* some may lie before the interval; the caller will warn of the rest */
    const struct trace_reading *trace; /* for the format of traces */
};

struct loader {
    struct profile *profile;
    struct images *images;
    struct tail_calls *tail_calls;
    const struct load_options *options;
    size_t inputs_read;
    bool in_directory;
    bool passed_over; /* an input that must be named */
    bool failed;      /* something that the user named could not be used */
};

enum load_result {
    LOAD_COMPLETE,
    LOAD_PARTIAL, /* there is a profile to show, but the exit status should be 1 */
    LOAD_NOTHING,
};

/* Problems are printed as they are met. */
void loader_start(struct loader *loader, struct profile *profile,
                  const struct load_options *options);
void loader_add_path(struct loader *loader, const char *path);
void loader_add_part(struct loader *loader, const struct part *part);
/* The stream must be able to seek; fmemopen's can. */
bool loader_add_stream(struct loader *loader, const char *name, FILE *file, struct error *error);
enum load_result loader_finish(struct loader *loader);

void warn_of_losses(const struct profile *profile);

#endif
