/* From bytes to methods, and the server's life. */
#include "lsp/methods.h"

#include "base/text.h"
#include "lsp/uri.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { LOOK_INTERVAL_MS = 500, SYNC_INCREMENTAL = 2 };

static void add_root(struct session *session, json_t *uri)
{
    char *path = path_of_uri(json_string_value(uri));
    if (path)
        watch_add_root(&session->watch, path);
    free(path);
}

static json_t *initialize(struct call *call)
{
    struct session *session = call->session;
    json_t *folders = json_object_get(call->parameters, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_root(session, json_object_get(json_array_get(folders, i), "uri"));
    if (!session->watch.roots.count)
        add_root(session, json_object_get(call->parameters, "rootUri"));
    if (!session->watch.roots.count)
        watch_add_root(&session->watch, ".");
    session->capabilities = json_incref(json_object_get(call->parameters, "capabilities"));
    session->phase = PHASE_RUNNING;
    json_t *capabilities =
        json_pack("{s:{s:b,s:i,s:b},s:{},s:b,s:b,s:b,s:{s:[s]}}", "textDocumentSync", "openClose",
                  true, "change", SYNC_INCREMENTAL, "save", true, "codeLensProvider",
                  "inlayHintProvider", true, "hoverProvider", true, "callHierarchyProvider", true,
                  "executeCommandProvider", "commands", VIEWER_COMMAND);
    return json_pack("{s:o,s:{s:s,s:s}}", "capabilities", capabilities, "serverInfo", "name",
                     "profpass", "version", PROFPASS_VERSION);
}

static json_t *start_watching(struct call *call)
{
    session_update(call->session, true);
    return NULL;
}

static json_t *shut_down(struct call *call)
{
    call->session->phase = PHASE_SHUT_DOWN;
    return NULL;
}

/* Without what it needs, a method's answer is null. */
enum { NEEDS_DOCUMENT = 1, NEEDS_POINT = 2, NEEDS_FIGURES = 4, IS_NOTIFICATION = 8 };

static const struct entry {
    const char *name;
    method *answer;
    unsigned flags;
} methods[] = {
    {"initialize", initialize, 0},
    {"initialized", start_watching, IS_NOTIFICATION},
    {"shutdown", shut_down, 0},
    {"textDocument/didOpen", open_document, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/didChange", change_document, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/didSave", save_document, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/didClose", close_document, IS_NOTIFICATION | NEEDS_DOCUMENT},
    {"textDocument/codeLens", list_lenses, NEEDS_FIGURES | NEEDS_DOCUMENT},
    {"textDocument/inlayHint", list_hints, NEEDS_FIGURES | NEEDS_DOCUMENT},
    {"textDocument/hover", hover, NEEDS_FIGURES | NEEDS_DOCUMENT | NEEDS_POINT},
    {"textDocument/prepareCallHierarchy", prepare_hierarchy,
     NEEDS_FIGURES | NEEDS_DOCUMENT | NEEDS_POINT},
    {"callHierarchy/incomingCalls", list_incoming_calls, NEEDS_FIGURES},
    {"callHierarchy/outgoingCalls", list_outgoing_calls, NEEDS_FIGURES},
    {"workspace/executeCommand", execute_command, NEEDS_FIGURES},
};

static json_t *fail(struct call *call, enum rpc_error error, const char *why)
{
    call->error = error;
    call->why = why;
    return NULL;
}

json_t *refuse_parameters(struct call *call, const char *why)
{
    return fail(call, RPC_INVALID_PARAMETERS, why);
}

FILE *start_item(struct call *call)
{
    bool is_first = !call->items.stream;
    fputc(is_first ? '[' : ',', is_first ? text_start(&call->items) : call->items.stream);
    return call->items.stream;
}

bool read_point(json_t *position, struct point *point)
{
    json_int_t line, column;
    if (json_unpack(position, "{s:I,s:I}", "line", &line, "character", &column) != 0 || line < 0 ||
        column < 0)
        return false;
    point->line = line < INT32_MAX ? (uint32_t)line : INT32_MAX;
    point->column = column < INT32_MAX ? (uint32_t)column : INT32_MAX;
    return true;
}

static json_t *run(struct call *call, const struct entry *entry)
{
    struct session *session = call->session;
    if (entry->flags & NEEDS_POINT &&
        !read_point(json_object_get(call->parameters, "position"), &call->point))
        return refuse_parameters(call, "there is no valid position");
    if (entry->flags & NEEDS_DOCUMENT) {
        const char *uri;
        if (json_unpack(call->parameters, "{s:{s:s}}", "textDocument", "uri", &uri) != 0)
            return refuse_parameters(call, "there is no textDocument with a uri");
        char *path = path_of_uri(uri);
        if (!path)
            return NULL;
        call->source = sources_get(&session->sources, path);
        free(path);
    }
    if (entry->flags & NEEDS_FIGURES) {
        session_update(session, false);
        call->figures = session->figures;
        if (!call->figures)
            return NULL;
    }
    return entry->answer(call);
}

static json_t *dispatch(struct call *call, const char *name, bool is_notification)
{
    enum phase phase = call->session->phase;
    if (strcmp(name, "exit") == 0) {
        call->session->has_exited = true;
        return NULL;
    }
    if (phase == PHASE_SHUT_DOWN)
        return fail(call, RPC_INVALID_REQUEST, "the server has been shut down");
    if (phase == PHASE_STARTING && strcmp(name, "initialize") != 0)
        return fail(call, RPC_NOT_INITIALIZED, "initialize must come first");
    if (phase == PHASE_RUNNING && strcmp(name, "initialize") == 0)
        return fail(call, RPC_INVALID_REQUEST, "the server has been initialized");
    for (const struct entry *entry = methods; entry < methods + COUNT_OF(methods); entry++)
        if (strcmp(entry->name, name) == 0 && is_notification == !!(entry->flags & IS_NOTIFICATION))
            return run(call, entry);
    return fail(call, RPC_METHOD_NOT_FOUND, "there is no such method");
}

static void send_error(struct session *session, json_t *id, enum rpc_error error, const char *why)
{
    char *text = printable(why);
    send_message(session->out, json_pack("{s:O?,s:{s:i,s:s}}", "id", id, "error", "code", error,
                                         "message", text));
    free(text);
}

static void send_items(struct call *call, json_t *id)
{
    fputs("],\"id\":", call->items.stream);
    json_dumpf(id, call->items.stream, JSON_ENCODE_ANY);
    char *items = text_finish(&call->items);
    send_text(call->session->out, format_text("{\"jsonrpc\":\"2.0\",\"result\":%s}", items));
    free(items);
}

static void answer(struct session *session, json_t *message)
{
    json_t *id = json_object_get(message, "id");
    bool has_valid_id = json_is_integer(id) || json_is_string(id);
    const char *name = json_string_value(json_object_get(message, "method"));
    if (!name && (json_object_get(message, "result") || json_object_get(message, "error")))
        return;
    if (!name || (id && !has_valid_id)) {
        send_error(session, has_valid_id ? id : NULL, RPC_INVALID_REQUEST,
                   "the message is no request, notification or response");
        return;
    }
    struct call call = {session, .parameters = json_object_get(message, "params")};
    json_t *result = dispatch(&call, name, !id);
    if (id && call.why)
        send_error(session, id, call.error, call.why);
    else if (call.items.stream)
        send_items(&call, id);
    else if (id)
        send_message(session->out, json_pack("{s:O,s:O?}", "id", id, "result", result));
    json_decref(result);
}

void session_receive(struct session *session, const char *bytes, size_t size)
{
    inbox_add(&session->inbox, bytes, size);
    for (struct delivery delivery;
         !session->has_exited && inbox_take(&session->inbox, &delivery);) {
        if (delivery.message)
            answer(session, delivery.message);
        else
            send_error(session, NULL, delivery.error, delivery.why);
        json_decref(delivery.message);
    }
}

/* False once the editor is gone. */
static bool receive_until(struct session *session, int64_t deadline)
{
    for (int64_t left; !session->has_exited && (left = deadline - milliseconds_now()) > 0;) {
        if (poll(&(struct pollfd){STDIN_FILENO, .events = POLLIN}, 1, (int)left) <= 0)
            continue;
        char bytes[1 << 16];
        ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
        if (size > 0)
            session_receive(session, bytes, (size_t)size);
        else if (!size || (errno != EINTR && errno != EAGAIN))
            return false;
    }
    return !session->has_exited;
}

enum status serve_editor(const struct lsp_options *options)
{
    signal(SIGPIPE, SIG_IGN);
    struct session session;
    session_init(&session, options, stdout);
    while (receive_until(&session, milliseconds_now() + LOOK_INTERVAL_MS))
        session_update(&session, true);
    enum status status = session.phase == PHASE_SHUT_DOWN ? STATUS_DONE : STATUS_BAD_INPUT;
    session_free(&session);
    return status;
}
