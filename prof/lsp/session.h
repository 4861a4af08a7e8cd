/* What the server knows, and how it keeps that up to date. */
#ifndef PROF_LSP_SESSION_H
#define PROF_LSP_SESSION_H

#include "lsp/figures.h"
#include "lsp/lsp.h"
#include "lsp/sources.h"
#include "lsp/transport.h"
#include "lsp/watch.h"

#include <sys/types.h>

enum phase { PHASE_STARTING, PHASE_RUNNING, PHASE_SHUT_DOWN };

struct session {
    const struct lsp_options *options;
    FILE *out;
    struct inbox inbox;
    enum phase phase;
    bool has_exited;
    json_t *capabilities; /* the editor's */
    json_int_t last_request;

    struct watch watch;
    struct sources sources;
    struct figures *figures; /* NULL if there is no profile to show */
    json_t *told;            /* the last load's messages, as keys */
    int64_t load_time;       /* since the epoch */
    bool told_of_rebuild;

    pid_t viewer; /* 0 unless one serves these figures */
    char *viewer_address;
};

void session_init(struct session *session, const struct lsp_options *options, FILE *out);
void session_free(struct session *session);

/* Answers the messages that these bytes complete. */
void session_receive(struct session *session, const char *bytes, size_t size);

/* Loads the profile if it has changed, and tells the editor. `thorough` is as in watch.h. */
void session_update(struct session *session, bool thorough);

/* Whether the editor has the capability group.feature.flag. */
bool editor_can(const struct session *session, const char *group, const char *feature,
                const char *flag);

/* It takes over the parameters, which may be NULL. The reply is ignored. */
void send_request(struct session *session, const char *method, json_t *parameters);

enum message_type { MESSAGE_ERROR = 1, MESSAGE_WARNING = 2, MESSAGE_INFORMATION = 3 };

void tell_user(struct session *session, enum message_type type, const char *text);

#endif
