// A handler that interrupts a function and calls it too loses no call. Nor does one that ends the
// program in the middle of a loop.
//
// RUN: %fresh && profcc -O0 %s && ./a.out > expected
// RUN: prof -g --format=json | expect-calls $(cat expected)
// RUN: profcc -O2 %s && ./a.out > expected
// RUN: prof -g --format=json | expect-calls $(cat expected)
// RUN: profcc -O2 -fPIC %s && ./a.out > expected
// RUN: prof -g --format=json | expect-calls $(cat expected)
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>

static volatile sig_atomic_t alarms;
static long shared_calls;

__attribute__((noinline)) static void shared(void)
{
    __asm__ volatile("");
}

static void touch(volatile char *byte)
{
    *byte = 1;
}

static void on_alarm(int number)
{
    (void)number;
    shared();
    alarms++;
}

static void on_fault(int number)
{
    (void)number;
    printf("shared=%ld+%d on_alarm=%d touch=4096+1\n", shared_calls, alarms, alarms);
    exit(0);
}

int main(void)
{
    struct itimerval timer = {{0, 200}, {0, 200}};
    signal(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &timer, NULL);
    for (; alarms < 200; shared_calls++)
        shared();
    signal(SIGALRM, SIG_IGN);

    char *pages = mmap(NULL, 8192, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages, 4096, PROT_READ | PROT_WRITE);
    signal(SIGSEGV, on_fault);
    for (int i = 0; i < 8192; i++)
        touch(pages + i);
    return 1;
}
