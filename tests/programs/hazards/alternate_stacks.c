// A program's alternate stack is used by its own handlers and by nothing else, so it may be freed
// while no signal is expected. Handlers that did not ask for it run on the thread's stack.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: ./plain | FileCheck %s
// RUN: every-mode ./plain ./profiled
// RUN: prof -g --format=json -m modes/flat profiled | expect-time handle=0.01..1
// CHECK:      signal 10: alternate 1, flags 1, change 1
// CHECK-NEXT: signal 12: alternate 1, flags 1, change 1
// CHECK-NEXT: signal 12: alternate 0, flags 0, change 0
// CHECK-NEXT: signal 11: alternate 0, flags 0, change 0
// CHECK-NEXT: sum 3.5
// CHECK-NEXT: 0 bytes changed
#include "scenario.h"

#include <stdint.h>
#include <sys/mman.h>

enum { SIZE = 64 << 10 };

static stack_t stack = {.ss_size = SIZE};

static void handle(int signal)
{
    stack_t found;
    uintptr_t offset = (uintptr_t)&found - (uintptr_t)stack.ss_sp;
    REQUIRE(sigaltstack(NULL, &found) == 0 && found.ss_sp == stack.ss_sp);
    printf("signal %d: alternate %d, flags %d, change %d\n", signal, offset < SIZE, found.ss_flags,
           sigaltstack(&stack, NULL) ? errno : 0);
    if (signal == SIGUSR1) {
        SPIN(0.03);
        raise(SIGUSR2);
    }
}

static volatile double *page;

static void open_page(int signal)
{
    volatile double scratch = signal;
    scratch = scratch * scratch;
    mprotect((void *)page, 1, PROT_READ);
}

static pthread_key_t late_key;

/* As a sample would, that was pending when the runtime let go of the thread. */
static void signal_in_each_round(void *value)
{
    pthread_setspecific(late_key, value);
    raise(SIGURG);
}

static void *use_stack(void *unused)
{
    stack.ss_sp = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(sigaltstack(&stack, NULL) == 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_ONSTACK}, NULL);
    signal(SIGUSR2, handle);
    signal(SIGSEGV, handle);
    raise(SIGUSR1);
    raise(SIGUSR2);
    raise(SIGSEGV);

    /* A value in a vector register outlives a handler whose frame was moved. */
    page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = open_page, .sa_flags = SA_ONSTACK}, NULL);
    double sum = 3.5;
    __asm__ volatile("" : "+x"(sum));
    printf("sum %g\n", sum + *page);

    memset(stack.ss_sp, 0x55, SIZE);
    SPIN(0.02);
    int changed = 0;
    for (size_t index = 0; index < SIZE; index++)
        changed += ((char *)stack.ss_sp)[index] != 0x55;
    printf("%d bytes changed\n", changed);
    munmap(stack.ss_sp, SIZE);
    SPIN(0.01);
    pthread_setspecific(late_key, &late_key);
    return unused;
}

static void need_much_stack(int signal)
{
    volatile char buffer[1 << 20];
    for (size_t index = sizeof buffer; index; index -= 1024)
        buffer[index - 1] = (char)signal;
}

/* A handler that asks for an alternate stack where there is none has all of the thread's. */
static void *use_no_stack(void *unused)
{
    struct sigaction action = {.sa_handler = need_much_stack, .sa_flags = SA_ONSTACK};
    REQUIRE(sigaction(SIGHUP, &action, NULL) == 0 && raise(SIGHUP) == 0);
    return unused;
}

int main(void)
{
    /* Its destructor comes after the runtime's. */
    for (int count = 0; count < 40; count++)
        REQUIRE(pthread_key_create(&late_key, signal_in_each_round) == 0);
    use_no_stack(NULL);
    run_thread(use_no_stack, NULL);
    use_stack(NULL);
    run_thread(use_stack, NULL);
    return 0;
}
