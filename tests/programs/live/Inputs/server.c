/* Squares numbers for clients on loopback. It retries nothing, so any interrupted call is fatal. */
#include <arpa/inet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WORKERS = 4 };

static int listener;
static atomic_long served;

static void check(int succeeded, const char *what)
{
    if (succeeded)
        return;
    perror(what);
    exit(1);
}

__attribute__((noinline)) uint64_t add(uint64_t left, uint64_t right)
{
    static _Thread_local volatile uint64_t sum;
    return sum = left + right;
}

/* 100 calls, so that the threads are often in code that is being patched. */
__attribute__((noinline)) void handle(int connection, uint64_t number)
{
    uint64_t square = 0;
    for (int bit = 0; bit < 100; bit++)
        square = add(square, bit < 32 && number >> bit & 1 ? number << bit : 0);
    served++;
    check(write(connection, &square, sizeof square) == sizeof square, "write");
}

static void *serve(void *unused)
{
    int connection = accept(listener, NULL, NULL);
    check(connection >= 0, "accept");
    uint64_t number;
    for (ssize_t size; (size = read(connection, &number, sizeof number));) {
        check(size == sizeof number, "read");
        handle(connection, number);
    }
    return unused;
}

int main(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM, 0);
    check(bind(listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener, WORKERS) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0,
          "listen");
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        check(pthread_create(&workers[i], NULL, serve, NULL) == 0, "pthread_create");
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    getchar();
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    printf("%ld\n", served);
}
