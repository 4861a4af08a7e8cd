// Threads that are still running when the process ends are counted, and main may end first.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --calls 'leaf=4*1000' --calls worker=4 ./plain ./profiled return
// RUN: every-mode --calls 'leaf=1000+10+5' --calls at_end=1 --options=flush=100 ./plain ./profiled pthread_exit
#include "scenario.h"

static pthread_barrier_t ready;
static pthread_t main_thread;

APART static void endless(void)
{
    __asm__ volatile("");
}

static void *worker(void *busy)
{
    call_leaf(1000);
    pthread_barrier_wait(&ready);
    for (;;) {
        if (busy)
            endless();
        else
            pause();
    }
    return NULL;
}

static void at_end(void)
{
    call_leaf(5);
    puts("the last thread ran the exit handlers");
}

static void *outlive_main(void *unused)
{
    pthread_join(main_thread, NULL);
    call_leaf(1000);
    return unused;
}

int main(int argc, char **argv)
{
    if (SCENARIO("pthread_exit")) {
        atexit(at_end);
        main_thread = pthread_self();
        start_thread(outlive_main, NULL);
        call_leaf(10);
        pthread_exit(NULL);
    }
    pthread_barrier_init(&ready, NULL, 5);
    for (int index = 0; index < 4; index++)
        start_thread(worker, index ? NULL : &ready);
    pthread_barrier_wait(&ready);
    return 0;
}
