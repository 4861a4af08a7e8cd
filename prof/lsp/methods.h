/* The protocol's methods, apart from those of the server's life. */
#ifndef PROF_LSP_METHODS_H
#define PROF_LSP_METHODS_H

#include "base/text.h"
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
    struct text_builder items;
};

/* Gives the result; NULL is null. */
typedef json_t *method(struct call *call);

method open_document, change_document, save_document, close_document;
method list_lenses, list_hints, hover;
method prepare_hierarchy, list_incoming_calls, list_outgoing_calls;
method execute_command;

/* A long list is written as text, which is several times faster. Gives the stream for its next
 * item. Once it has one, it is the result. */
FILE *start_item(struct call *call);

/* Gives NULL. */
json_t *refuse_parameters(struct call *call, const char *why);

bool read_point(json_t *position, struct point *point);

/* The only command. Its argument is what follows "#" in the viewer's address. */
#define VIEWER_COMMAND "profpass.showInViewer"

#endif
