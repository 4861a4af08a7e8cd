// A function that one thread starts and another finishes counts in the storage of each in turn.
// The first thread has ended by then, so a count left in its storage would be lost.
//
// RUN: %fresh && count-at-levels profcc %s -pthread -- fiber=1 step=20 pause_fiber=20
#include <pthread.h>
#include <ucontext.h>

static ucontext_t inside, outside;
static char stack[1 << 16];
static volatile int finished;

static void step(void)
{
}

__attribute__((noinline)) static void pause_fiber(void)
{
    swapcontext(&inside, &outside);
}

static void fiber(void)
{
    for (int i = 0; i < 20; i++) {
        pause_fiber();
        step();
    }
    finished = 1;
}

static void *carry(void *unused)
{
    swapcontext(&outside, &inside);
    return unused;
}

int main(void)
{
    getcontext(&inside);
    inside.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    inside.uc_link = &outside;
    makecontext(&inside, fiber, 0);
    while (!finished) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, carry, NULL) != 0)
            return 1;
        pthread_join(thread, NULL);
        if (!finished)
            carry(NULL);
    }
    return 0;
}
