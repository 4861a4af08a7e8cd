/* The protocol's methods, apart from those of the server's life. */
#ifndef PROF_LSP_METHODS_H
#define PROF_LSP_METHODS_H

#include "lsp/session.h"

/* What the editor sent, checked as far as the method's entry in the table asks. */
struct call {
    struct session *session;
    struct figures *figures;
    json_t *parameters;
    struct source *source; /* of "textDocument"; NULL if that is no local file */
    struct point point;    /* of "position" */
    enum rpc_error error;  /* set both to fail */
    const char *why;
};

/* Gives the result; NULL is null. */
typedef json_t *method(struct call *call);

method open_document, change_document, save_document, close_document;
method list_lenses, list_hints, hover;
method prepare_hierarchy, list_incoming_calls, list_outgoing_calls;
method execute_command;

/* Gives NULL. */
json_t *refuse_parameters(struct call *call, const char *why);

bool read_point(json_t *position, struct point *point);

/* The only command. Its arguments are a view, a linkage name, a file, and whether to merge the
 * instantiations. */
#define VIEWER_COMMAND "profpass.showInViewer"

#endif
