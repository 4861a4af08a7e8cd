/* Feeds the language server an input as it is, and then each of its lines as a message. In those,
 * "@" stands for the URI of this file, which a small profile has figures for. */
#include "base/text.h"
#include "lsp/session.h"
#include "lsp/uri.h"
#include "viewer/data.h"
#include "viewer/server.h"

#include <string.h>

/* The profile has no stacks, so the viewer is never started. */
enum status serve_viewer(uint16_t port, struct server_source source)
{
    (void)port, (void)source;
    abort();
}

char *page_data(const struct report *report, const struct output *output, int64_t loaded_at)
{
    (void)report, (void)output, (void)loaded_at;
    abort();
}

static bool load(const void *context, const char *found, struct profile *profile)
{
    enum { LINE = __LINE__ - 2 };
    (void)context, (void)found;
    profile_init(profile, NULL);
    profile_add_process(profile, "fuzz")->start = INT64_MAX;
    uint32_t function = profile_source_function(profile, 0, "load", SOURCE_FILE, LINE, 0);
    profile_add_calls(profile, function, 3);
    struct line_key key = {function, function, pool_add(&profile->strings, SOURCE_FILE), LINE + 3};
    profile_line(profile, key)->total.amount = 1000;
    return true;
}

static void send_line(struct session *session, const char *line, size_t size)
{
    char *uri = uri_of_path(SOURCE_FILE);
    struct text_builder builder;
    FILE *out = text_start(&builder);
    for (size_t i = 0; i < size; i++)
        if (line[i] == '@')
            fputs(uri, out);
        else if (line[i])
            fputc(line[i], out);
    char *body = text_finish(&builder);
    char *message = format_text("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    session_receive(session, message, strlen(message));
    free(message);
    free(body);
    free(uri);
}

int LLVMFuzzerTestOneInput(const char *input, size_t size)
{
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "we");
    const char *path = "absent";
    struct lsp_options options = {{&path, .count = 1}, load, .output = &(struct output){0}};
    struct session session;
    session_init(&session, &options, sink);
    session_receive(&session, input, size / 2);
    session_receive(&session, input + size / 2, size - size / 2);
    session_free(&session);

    session_init(&session, &options, sink);
    for (const char *end; (end = memchr(input, '\n', size)); input = end + 1) {
        send_line(&session, input, (size_t)(end - input));
        size -= (size_t)(end + 1 - input);
    }
    session_free(&session);
    return 0;
}
