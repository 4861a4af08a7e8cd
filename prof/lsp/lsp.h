/* A language server, which shows a profile in an editor. */
#ifndef PROF_LSP_LSP_H
#define PROF_LSP_LSP_H

#include "output/output.h"

struct lsp_options {
    string_list inputs; /* that the user named; if none, the workspace's newest mon.out is found */
    /* Initialises the profile and fills it from the inputs, or else from the run of `found`. It
     * needs selection.samples, shared_lines and by_thread. Prints its own errors. */
    bool (*load)(const void *context, const char *found, struct profile *profile);
    const void *context;
    const struct query *query; /* of the viewer */
    const struct output *output;
};

/* Speaks on stdin and stdout until the editor ends it. */
enum status serve_editor(const struct lsp_options *options);

#endif
