#include "lsp/session.h"

#include "base/number.h"
#include "base/text.h"
#include "lsp/viewer.h"
#include "model/origin.h"

#include <time.h>

void session_init(struct session *session, const struct lsp_options *options, FILE *out)
{
    *session = (struct session){options, out, .watch.inputs = options->inputs};
}

static void drop_figures(struct session *session)
{
    stop_viewer(session);
    if (session->figures)
        figures_free(session->figures);
    free(session->figures);
    session->figures = NULL;
}

void session_free(struct session *session)
{
    drop_figures(session);
    sources_free(&session->sources);
    watch_free(&session->watch);
    inbox_free(&session->inbox);
    json_decref(session->capabilities);
    json_decref(session->told);
}

bool editor_can(const struct session *session, const char *group, const char *feature,
                const char *flag)
{
    json_t *features = json_object_get(session->capabilities, group);
    return json_is_true(json_object_get(json_object_get(features, feature), flag));
}

void send_request(struct session *session, const char *method, json_t *parameters)
{
    send_message(session->out, json_pack("{s:I,s:s,s:o*}", "id", ++session->last_request, "method",
                                         method, "params", parameters));
}

/* Editors make links of brackets in a message, even to commands. */
void tell_user(struct session *session, enum message_type type, const char *text)
{
    struct text_builder builder;
    FILE *out = text_start(&builder);
    char *safe = printable(text);
    fputs("profpass: ", out);
    for (const char *next = safe; *next; next++)
        fprintf(out, starts_with(next, "](") ? "%c " : "%c", *next);
    char *message = text_finish(&builder);
    send_message(session->out, json_pack("{s:s,s:{s:i,s:s}}", "method", "window/showMessage",
                                         "params", "type", type, "message", message));
    free(message);
    free(safe);
}

static void note_message(void *messages, const char *text)
{
    json_object_set_new_nocheck(messages, text, json_true());
}

/* What was wrong with the last load too has been said. */
static void tell_news(struct session *session, json_t *messages)
{
    struct text_builder builder;
    FILE *out = text_start(&builder);
    const char *text;
    json_t *unused;
    json_object_foreach(messages, text, unused)
    {
        if (!json_object_get(session->told, text))
            fprintf(out, "%s%s", ftell(out) ? ". " : "", text);
    }
    char *news = text_finish(&builder);
    bool has_input = session->watch.newest || session->options->inputs.count;
    if (*news)
        tell_user(session, has_input ? MESSAGE_WARNING : MESSAGE_INFORMATION, news);
    free(news);
    json_decref(session->told);
    session->told = messages;
}

static struct figures *load_figures(const struct session *session)
{
    const struct lsp_options *options = session->options;
    if (!session->watch.newest && !options->inputs.count) {
        print_warning("the workspace has no mon.out yet; build with profcc, and run the program");
        return NULL;
    }
    struct figures *figures = allocate(1, sizeof *figures);
    if (!options->load(options->context, session->watch.newest, &figures->profile)) {
        profile_free(&figures->profile);
        free(figures);
        return NULL;
    }
    figures_build(figures, options->output->source_directory, &session->watch.roots);
    return figures;
}

static void reload(struct session *session, bool is_first)
{
    drop_figures(session);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    session->load_time = now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
    json_t *messages = json_object();
    listen_to_messages(note_message, messages);
    session->figures = load_figures(session);
    listen_to_messages(NULL, NULL);
    tell_news(session, messages);
    if (!is_first && editor_can(session, "workspace", "codeLens", "refreshSupport"))
        send_request(session, "workspace/codeLens/refresh", NULL);
    if (!is_first && editor_can(session, "workspace", "inlayHint", "refreshSupport"))
        send_request(session, "workspace/inlayHint/refresh", NULL);
}

/* Once is enough, since every round of editing has a rebuild. */
static void notice_rebuild(struct session *session)
{
    const struct profile *profile = &session->figures->profile;
    for (uint32_t number = 1; !session->told_of_rebuild && number < profile->modules.count;
         number++) {
        const struct module *module = profile_module(profile, number);
        if (!module_is_own(module) || modification_time(module->path) <= session->load_time)
            continue;
        char *text = format_text("%s was rebuilt; until it runs again, the figures are of the "
                                 "earlier build",
                                 base_name(module->path));
        tell_user(session, MESSAGE_INFORMATION, text);
        free(text);
        session->told_of_rebuild = true;
    }
}

void session_update(struct session *session, bool thorough)
{
    if (session->phase != PHASE_RUNNING)
        return;
    if (thorough)
        sources_look_at_files(&session->sources);
    bool is_first = !session->watch.has_looked;
    if (watch_changed(&session->watch, thorough))
        reload(session, is_first);
    else if (thorough && session->figures)
        notice_rebuild(session);
}
