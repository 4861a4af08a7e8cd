/* Every user of this machine can reach a loopback port, and so can any web page in their browsers.
 * The token in the path keeps both out; the check of Host stops a page that has pointed its own
 * name at 127.0.0.1. */
#include "viewer/server.h"

#include "base/memory.h"
#include "base/text.h"
#include "viewer/http.h"
#include "viewer/page.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

enum { TOKEN_BYTES = 16, CONNECTION_LIMIT = 64, IDLE_SECONDS = 30 };

struct server {
    struct server_source source;
    struct loads loads;
    char *prefix; /* "/TOKEN/" */
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const char *body)
{
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", "no-referrer"},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Frame-Options", "DENY"},
    };
    struct MHD_Response *response =
        http.create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    http.add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        http.add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = http.queue_response(connection, status, response);
    http.destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why)
{
    return respond(connection, status, "text/plain; charset=utf-8", why);
}

/* The port is not compared, since an SSH tunnel may change it. */
static bool names_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(host, names[i], length) != 0)
            continue;
        const char *rest = host + length;
        if (*rest == ':')
            rest += 1 + strspn(rest + 1, "0123456789");
        return *rest == '\0';
    }
    return false;
}

/* Takes as long wherever the first difference is. */
static bool has_token(const struct server *server, const char *path)
{
    size_t length = strlen(server->prefix);
    if (strlen(path) < length)
        return false;
    volatile int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= path[i] ^ server->prefix[i];
    return difference == 0;
}

static enum MHD_Result send_page(const struct server *server, struct MHD_Connection *connection)
{
    char *page = page_with_data(latest_load(&server->loads));
    enum MHD_Result result = respond(connection, MHD_HTTP_OK, "text/html; charset=utf-8", page);
    free(page);
    return result;
}

static enum MHD_Result reload(struct server *server, struct MHD_Connection *connection)
{
    if (!load_again(&server->loads, server->source))
        return refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE,
                      "prof could not read its input again; its terminal says why.");
    return respond(connection, MHD_HTTP_OK, "application/json", latest_load(&server->loads));
}

static enum MHD_Result send_earlier(const struct server *server, struct MHD_Connection *connection,
                                    const char *time)
{
    const char *data = load_at(&server->loads, strtoll(time, NULL, 10));
    if (!data)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "prof holds no data of that time.");
    return respond(connection, MHD_HTTP_OK, "application/json", data);
}

/* NOLINTBEGIN(readability-non-const-parameter): the signature is libmicrohttpd's. */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request_state)
{
    static const char earlier[] = "data/";
    (void)version, (void)upload, (void)upload_size, (void)request_state;
    struct server *server = context;
    const char *host = http.lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    if (!names_loopback(host))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "The host must be 127.0.0.1 or localhost.");
    if (!has_token(server, path))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Use the whole address that prof printed.");
    path += strlen(server->prefix);
    if (strcmp(path, "") == 0 && strcmp(method, MHD_HTTP_METHOD_GET) == 0)
        return send_page(server, connection);
    if (strcmp(path, "reload") == 0 && strcmp(method, MHD_HTTP_METHOD_POST) == 0)
        return reload(server, connection);
    if (strncmp(path, earlier, strlen(earlier)) == 0 && strcmp(method, MHD_HTTP_METHOD_GET) == 0)
        return send_earlier(server, connection, path + strlen(earlier));
    return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
}
/* NOLINTEND(readability-non-const-parameter) */

/* Gives the socket and sets the port, or gives -1 and sets errno. */
static int listen_on_loopback(uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, CONNECTION_LIMIT) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static bool run(struct server *server, uint16_t port, struct error *error)
{
    if (!http_open(error))
        return false;
    int listener = listen_on_loopback(&port);
    if (listener < 0)
        return FAIL(error, "cannot listen on port %u: %s", port, strerror(errno));
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigprocmask(SIG_BLOCK, &endings, NULL);
    struct MHD_Daemon *daemon = http.start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, answer, server, MHD_OPTION_LISTEN_SOCKET,
        listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTION_LIMIT,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        return FAIL(error, "cannot start the server: %s", strerror(errno));
    printf("http://127.0.0.1:%u%s\n", port, server->prefix);
    fflush(stdout);
    int ending;
    sigwait(&endings, &ending);
    /* A second signal ends a reload that will not finish. */
    sigprocmask(SIG_UNBLOCK, &endings, NULL);
    http.stop_daemon(daemon);
    return true;
}

enum status serve_viewer(uint16_t port, struct server_source source)
{
    unsigned char secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0) {
        print_error("cannot make a token: %s", strerror(errno));
        return STATUS_BAD_INPUT;
    }
    struct server server = {.source = source};
    if (!load_again(&server.loads, source))
        return STATUS_BAD_INPUT;
    char *token = hexadecimal(secret, sizeof secret);
    server.prefix = format_text("/%s/", token);
    struct error error;
    bool served = run(&server, port, &error);
    if (!served)
        print_error("%s", error.text);
    free(token);
    free(server.prefix);
    loads_free(&server.loads);
    return served ? STATUS_DONE : STATUS_BAD_INPUT;
}
