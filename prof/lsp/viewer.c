#include "lsp/viewer.h"

#include "base/text.h"
#include "lsp/methods.h"
#include "viewer/data.h"
#include "viewer/server.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char *page_of(const struct lsp_options *options, struct profile *profile, int64_t now)
{
    struct report report;
    struct error error;
    char *data = NULL;
    if (report_build(&report, profile, options->query, &error))
        data = page_data(&report, options->output, now);
    else
        print_error("%s", error.text);
    report_free(&report);
    return data;
}

/* The page opens with the editor's very figures, though the program may be rebuilt by now. */
static char *load_page(void *context, int64_t now)
{
    struct session *session = context;
    const struct lsp_options *options = session->options;
    struct figures *figures = session->figures;
    session->figures = NULL;
    if (figures)
        return page_of(options, &figures->profile, now);
    struct profile profile;
    bool is_loaded = options->load(options->context, session->watch.newest, &profile);
    char *data = is_loaded ? page_of(options, &profile, now) : NULL;
    profile_free(&profile);
    return data;
}

static void write_line(void *out, const char *text)
{
    fprintf(out, "%s\n", text);
    fflush(out);
}

/* Its first line is the address, or why there is none. */
static _Noreturn void become_viewer(struct session *session, int pipe_end)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(pipe_end, STDOUT_FILENO);
    dup2(pipe_end, STDIN_FILENO);
    listen_to_messages(write_line, stdout);
    _exit(serve_viewer(0, (struct server_source){load_page, session}));
}

void stop_viewer(struct session *session)
{
    if (session->viewer > 0 && kill(session->viewer, SIGKILL) == 0)
        waitpid(session->viewer, NULL, 0);
    session->viewer = 0;
    free(session->viewer_address);
    session->viewer_address = NULL;
}

/* Gives the child's first line, which the caller frees. */
static char *start_viewer(struct session *session)
{
    int ends[2];
    if (pipe(ends) != 0)
        return format_text("cannot start the viewer: %s", strerror(errno));
    session->viewer = fork();
    if (!session->viewer) {
        close(ends[0]);
        become_viewer(session, ends[1]);
    }
    close(ends[1]);
    char line[sizeof(struct error)] = "";
    ssize_t size = read(ends[0], line, sizeof line - 1);
    close(ends[0]);
    return size > 0 ? format_text("%.*s", (int)strcspn(line, "\n"), line)
                    : format_text("cannot start the viewer");
}

static bool has_viewer(struct session *session)
{
    if (session->viewer > 0 && waitpid(session->viewer, NULL, WNOHANG) != 0)
        session->viewer = 0;
    if (session->viewer <= 0 || !starts_with(session->viewer_address, "http://")) {
        stop_viewer(session);
        session->viewer_address = start_viewer(session);
    }
    return starts_with(session->viewer_address, "http://");
}

static bool is_link(const char *text)
{
    for (; *text; text++)
        if (!isalnum((unsigned char)*text) && !strchr("-._~/%=&", *text))
            return false;
    return true;
}

json_t *execute_command(struct call *call)
{
    struct session *session = call->session;
    const char *command, *link;
    if (json_unpack(call->parameters, "{s:s,s:[s]}", "command", &command, "arguments", &link) !=
            0 ||
        strcmp(command, VIEWER_COMMAND) != 0 || !is_link(link))
        return refuse_parameters(call, "that is not the command of a lens");
    if (!profile_has_tree(&call->figures->profile))
        return refuse_parameters(call, "the profile has no call stacks");
    if (!has_viewer(session)) {
        call->error = RPC_REQUEST_FAILED;
        call->why = session->viewer_address;
        return NULL;
    }
    json_t *address = json_sprintf("%s#%s", session->viewer_address, link);
    if (editor_can(session, "window", "showDocument", "support"))
        send_request(session, "window/showDocument",
                     json_pack("{s:O,s:b}", "uri", address, "external", true));
    else
        tell_user(session, MESSAGE_INFORMATION, json_string_value(address));
    return address;
}
