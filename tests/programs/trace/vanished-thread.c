// A dump does not read the storage of a thread that ended without its exit handlers.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && PROFTRACE='trigger=method{leaf,threaddump}' ./a.out
// RUN: grep -c '^Thread ' Threads.*.txt | grep -x 1
#include "../hazards/Inputs/scenario.h"

#include <sys/mman.h>
#include <sys/syscall.h>

enum { STACK_SIZE = 1 << 20 };

static long id;

static void *vanish(void *unused)
{
    id = gettid();
    syscall(SYS_exit, 0);
    return unused;
}

int main(void)
{
    void *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK_SIZE);
    REQUIRE(pthread_create(&thread, &attributes, vanish, NULL) == 0);
    pthread_join(thread, NULL);
    while (tgkill(getpid(), id, 0) == 0)
        sched_yield();
    mprotect(stack, STACK_SIZE, PROT_NONE);
    leaf();
    return 0;
}
