/* Opens a trace, and makes a profile of it: its call tree, with measured times. */
#ifndef PROF_TRACE_LOAD_H
#define PROF_TRACE_LOAD_H

#include "read/load.h"
#include "trace/merge.h"

/* The trace must be settled. */
void trace_fill_profile(struct trace *trace, struct trace_window window, struct profile *profile);

/* Finds or adds it. */
uint32_t trace_add_function(struct profile *profile, const struct trace_definition *definition);

/* What the user asked of traces, as load_options.trace. */
struct trace_reading {
    struct trace_window window;
    const char *first;       /* the file of --trace, or NULL */
    string_list generations; /* the files to read together with it */
};

/* Empty when zeroed. */
struct opened_trace {
    struct trace trace;
    LIST(FILE *) streams;
};

/* Gives the first file and its generations, settled. Close it even if this fails. */
bool trace_open(struct opened_trace *opened, const struct trace_reading *reading,
                const char *threads, struct error *error);
void trace_close(struct opened_trace *opened);

/* As in struct input_format. */
bool is_trace(const unsigned char *head, size_t size);
bool read_trace(struct loader *loader, const char *path, FILE *file, struct error *error);

#endif
