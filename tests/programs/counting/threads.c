// Threads are found however they start, and none loses a call.
//
// RUN: %fresh && count-at-levels profcc %s -pthread -- \
// RUN:   leaf='4*200000+2*5' worker=4 from_plain=2 plain_start=0
// RUN: profcc -O2 %workloads/threads.c -pthread && ./a.out 4 20000000
// RUN: prof -g --format=json | expect-calls leaf=80000000
#include <pthread.h>

static volatile int sink;

__attribute__((noinline)) static void leaf(void)
{
    (void)sink;
}

static void *worker(void *unused)
{
    for (int i = 0; i < 200000; i++)
        leaf();
    return unused;
}

__attribute__((noinline)) static void from_plain(void)
{
    for (int i = 0; i < 5; i++)
        leaf();
}

__attribute__((no_instrument_function)) static void *plain_start(void *unused)
{
    from_plain();
    return unused;
}

int main(void)
{
    pthread_t threads[6];
    for (int i = 0; i < 6; i++)
        if (pthread_create(&threads[i], NULL, i < 4 ? worker : plain_start, NULL) != 0)
            return 1;
    for (int i = 0; i < 6; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
