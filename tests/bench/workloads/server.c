/* A threaded server that lives on system calls: a key-value store with a worker for each
 * connection. Its clients are threads too, and wait for each answer. Link with -pthread. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CONNECTIONS = 4, REQUESTS = 25000, KEYS = 5000, BUCKETS = 1024, MESSAGE_SIZE = 96 };

/* A real server has these in files of their own. */
#define APART __attribute__((noinline))

struct item {
    struct item *next;
    char *key, *value;
};

static struct item *table[BUCKETS];
static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;

APART static unsigned hash(const char *key)
{
    unsigned sum = 5381;
    while (*key)
        sum = sum * 33 + (unsigned char)*key++;
    return sum;
}

APART static int has_key(const struct item *item, const char *key)
{
    return strcmp(item->key, key) == 0;
}

APART static struct item **find(const char *key)
{
    struct item **link = &table[hash(key) % BUCKETS];
    while (*link && !has_key(*link, key))
        link = &(*link)->next;
    return link;
}

APART static char *next_word(char **text)
{
    char *word = *text, *end = word + strcspn(word, " ");
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

APART static const char *get(char *arguments)
{
    const struct item *item = *find(next_word(&arguments));
    return item ? item->value : "none";
}

APART static const char *set(char *arguments)
{
    const char *key = next_word(&arguments);
    struct item **link = find(key);
    if (!*link) {
        if (!(*link = calloc(1, sizeof **link)))
            abort();
        (*link)->key = strdup(key);
    }
    free((*link)->value);
    (*link)->value = strdup(next_word(&arguments));
    return "done";
}

static const struct command {
    const char *name;
    const char *(*run)(char *arguments);
} commands[] = {{"get", get}, {"set", set}};

APART static int answer(char *request, char *reply)
{
    const struct command *command = commands;
    for (const char *name = next_word(&request); strcmp(command->name, name) != 0;)
        command++;
    pthread_mutex_lock(&table_lock);
    int length = snprintf(reply, MESSAGE_SIZE, "%s", command->run(request));
    pthread_mutex_unlock(&table_lock);
    return length;
}

APART static void send_text(int socket, const char *text, int length)
{
    if (write(socket, text, length + 1) != length + 1)
        abort();
}

static void *serve(void *end)
{
    int socket = *(int *)end;
    char request[MESSAGE_SIZE], reply[MESSAGE_SIZE];
    while (read(socket, request, sizeof request) > 0)
        send_text(socket, reply, answer(request, reply));
    return NULL;
}

static void *ask(void *end)
{
    int socket = *(int *)end;
    char text[MESSAGE_SIZE];
    for (int turn = 0; turn < REQUESTS; turn++) {
        const char *verb = turn % 4 ? "get" : "set";
        send_text(socket, text, sprintf(text, "%s key:%d %d", verb, turn * 7919 % KEYS, turn));
        if (read(socket, text, sizeof text) <= 0)
            abort();
    }
    close(socket);
    return NULL;
}

int main(void)
{
    int ends[CONNECTIONS][2];
    pthread_t threads[CONNECTIONS][2];
    for (int index = 0; index < CONNECTIONS; index++) {
        if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends[index]) != 0 ||
            pthread_create(&threads[index][0], NULL, serve, &ends[index][0]) != 0 ||
            pthread_create(&threads[index][1], NULL, ask, &ends[index][1]) != 0)
            return 1;
    }
    for (int index = 0; index < CONNECTIONS; index++) {
        pthread_join(threads[index][0], NULL);
        pthread_join(threads[index][1], NULL);
    }
    return 0;
}
