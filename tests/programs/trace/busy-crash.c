// After a crash in one of eight busy threads, the snap has each thread's last calls, and it formats
// without the program.
// RUN: %fresh && ulimit -c 0 && profcc -O2 -pthread %s -o app
// RUN: PROFTRACE='minimal=mt,methods={*},buffers=16k' not --crash ./app
// RUN: rm app mon.out && %snap_text > text
// RUN: expect-events --nested=tail --threads=8 --each-ends='[<>] (inner|outer|fail)' < text
// RUN: grep ' > fail$' text | count 1
// RUN: awk '{ n[$2]++ } END { for (t in n) full += n[t] > 1500; exit full != 8 }' text

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 8, ENOUGH = 5000 };

static atomic_int warmed_up;

__attribute__((noinline)) void inner(void)
{
    __asm__ volatile("");
}

__attribute__((noinline)) void outer(void)
{
    inner();
    __asm__ volatile("");
}

__attribute__((noinline)) void fail(void)
{
    *(volatile int *)8 = 0;
}

static void *work(void *unused)
{
    for (long round = 0;; round++) {
        outer();
        if (round == ENOUGH && ++warmed_up == THREADS)
            fail();
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    for (int i = 0; i < THREADS; i++)
        pthread_create(&thread, 0, work, 0);
    return pthread_join(thread, 0);
}
