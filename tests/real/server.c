/* server SECONDS: a store of keys and values that answers on loopback, until it has used so much
 * CPU time. A forked client, which leaves no profile, keeps it busy. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CONNECTIONS = 16, BATCH = 8, KEYS = 100000, BUCKETS = 1 << 14, BUFFER_SIZE = 1024 };

struct entry {
    struct entry *next;
    char *key, *value;
};

struct buffer {
    size_t size;
    char bytes[BUFFER_SIZE];
};

static struct entry *buckets[BUCKETS];

static long checked(long result, const char *what)
{
    if (result < 0) {
        perror(what);
        exit(1);
    }
    return result;
}

static inline unsigned hash(const char *text)
{
    unsigned sum = 0;
    while (*text)
        sum = sum * 31 + (unsigned char)*text++;
    return sum;
}

static inline struct entry *find_entry(const char *key)
{
    struct entry **link = &buckets[hash(key) % BUCKETS];
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->next;
    if (!*link) {
        *link = calloc(1, sizeof **link);
        (*link)->key = strdup(key);
    }
    return *link;
}

static void add_reply(struct buffer *out, const char *value)
{
    out->size +=
        snprintf(out->bytes + out->size, BUFFER_SIZE - out->size, "%zu %s\n", strlen(value), value);
}

/* A request is "KEY", or "KEY VALUE" to set it. */
__attribute__((noinline)) void execute(char *request, struct buffer *out)
{
    struct entry *entry = find_entry(strsep(&request, " "));
    if (request) {
        free(entry->value);
        entry->value = strdup(request);
    }
    add_reply(out, entry->value ? entry->value : "");
}

static void read_requests(int client, struct buffer *in)
{
    in->size = checked(read(client, in->bytes, BUFFER_SIZE - 1), "read");
    in->bytes[in->size] = '\0';
}

static void write_replies(int client, const struct buffer *out)
{
    checked(write(client, out->bytes, out->size), "write");
}

__attribute__((noinline)) void handle_client(int client)
{
    struct buffer in, out;
    out.size = 0;
    read_requests(client, &in);
    for (char *rest = in.bytes; rest && *rest;)
        execute(strsep(&rest, "\n"), &out);
    write_replies(client, &out);
}

static void serve(int listener, double seconds)
{
    int poller = (int)checked(epoll_create1(0), "epoll_create1");
    for (int i = 0; i < CONNECTIONS; i++) {
        struct epoll_event event = {EPOLLIN,
                                    {.fd = (int)checked(accept(listener, 0, 0), "accept")}};
        setsockopt(event.data.fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        epoll_ctl(poller, EPOLL_CTL_ADD, event.data.fd, &event);
    }
    for (long round = 0; round % 256 || clock() < seconds * CLOCKS_PER_SEC; round++) {
        struct epoll_event events[CONNECTIONS];
        for (long i = checked(epoll_wait(poller, events, CONNECTIONS, -1), "epoll_wait"); i--;)
            handle_client(events[i].data.fd);
    }
}

static void send_batch(int server)
{
    struct buffer out = {0};
    for (int i = 0; i < BATCH; i++)
        out.size += sprintf(out.bytes + out.size, i % 2 ? "key%ld\n" : "key%ld some-value\n",
                            random() % KEYS);
    checked(write(server, out.bytes, out.size), "write");
}

static _Noreturn void make_load(const struct sockaddr_in *address)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int servers[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++) {
        servers[i] = (int)checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
        checked(connect(servers[i], (const void *)address, sizeof *address), "connect");
        send_batch(servers[i]);
    }
    for (int i = 0;; i = (i + 1) % CONNECTIONS) {
        char replies[BUFFER_SIZE];
        checked(read(servers[i], replies, sizeof replies), "read");
        send_batch(servers[i]);
    }
}

int main(int count, char **arguments)
{
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = (int)checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
    checked(bind(listener, (void *)&address, sizeof address), "bind");
    checked(listen(listener, CONNECTIONS), "listen");
    getsockname(listener, (void *)&address, &(socklen_t){sizeof address});
    pid_t client = (pid_t)checked(fork(), "fork");
    if (!client)
        make_load(&address);
    serve(listener, count > 1 ? atof(arguments[1]) : 1);
    kill(client, SIGKILL);
    waitpid(client, NULL, 0);
    return 0;
}
