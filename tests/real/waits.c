/* Waits of six kinds, each in a function of its own. It prints how long each was blocked, by
 * the kernel's clocks. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))

enum { ROUNDS = 20, NAP = 50000 };

static pthread_mutex_t hot = PTHREAD_MUTEX_INITIALIZER, quiet = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ready = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t together;
static int ends[2][2], file, statistics, is_ready;
static char block[1 << 20];
static volatile long sink;

APART void in_sleep(void)
{
    sink = usleep(NAP);
}

APART void in_pipe(void)
{
    sink = read(ends[0][0], block, 1);
}

APART void in_socket(void)
{
    sink = recv(ends[1][0], block, 1, 0);
}

APART void in_fsync(void)
{
    sink = fsync(file);
}

APART void in_mutex(void)
{
    pthread_mutex_lock(&quiet);
    pthread_mutex_lock(&hot);
    pthread_mutex_unlock(&hot);
    sink = pthread_mutex_unlock(&quiet);
}

APART void in_condition(void)
{
    pthread_mutex_lock(&guard);
    while (!is_ready)
        pthread_cond_wait(&ready, &guard);
    is_ready = 0;
    sink = pthread_mutex_unlock(&guard);
}

APART void holder(void)
{
    pthread_mutex_lock(&hot);
    pthread_barrier_wait(&together);
    usleep(NAP);
    sink = pthread_mutex_unlock(&hot);
}

static void *partner(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&together);
        for (int channel = 0; channel < 2; channel++) {
            usleep(NAP);
            sink = write(ends[channel][1], "", 1);
        }
        holder();
        usleep(NAP);
        pthread_mutex_lock(&guard);
        is_ready = 1;
        pthread_mutex_unlock(&guard);
        pthread_cond_signal(&ready);
    }
    return unused;
}

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* It runs only while the thread neither has a processor nor waits for one. */
static double blocked_clock(void)
{
    char text[100] = "";
    char *queued;
    sink = pread(statistics, text, sizeof text - 1, 0);
    sink = strtol(text, &queued, 10);
    return seconds(CLOCK_MONOTONIC) - seconds(CLOCK_THREAD_CPUTIME_ID) - strtod(queued, NULL) / 1e9;
}

#define TIME(function)                                                                             \
    do {                                                                                           \
        double start = blocked_clock();                                                            \
        function();                                                                                \
        printf(#function " %f\n", blocked_clock() - start);                                        \
    } while (0)

int main(void)
{
    pthread_t thread;
    file = open("synced", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    statistics = open("/proc/thread-self/schedstat", O_RDONLY);
    if (file < 0 || statistics < 0 || pipe(ends[0]) ||
        socketpair(AF_UNIX, SOCK_STREAM, 0, ends[1]) || pthread_barrier_init(&together, NULL, 2) ||
        pthread_create(&thread, NULL, partner, NULL))
        return 1;
    for (int round = 0; round < ROUNDS; round++) {
        TIME(in_sleep);
        for (int count = 0; count < 8; count++)
            sink = write(file, block, sizeof block);
        TIME(in_fsync);
        pthread_barrier_wait(&together);
        TIME(in_pipe);
        TIME(in_socket);
        pthread_barrier_wait(&together);
        TIME(in_mutex);
        TIME(in_condition);
    }
    return pthread_join(thread, NULL) || unlink("synced");
}
