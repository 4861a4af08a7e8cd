// Callbacks have their whole path through code without probes, while that recurses by changing
// routes, with frames of fixed and of varying size, and below different callers and threads.
// RUN: %fresh && check-flow %s -O2 -pthread
// RUN: check-flow %s -O0 -pthread
// TREE: main=1 ^one=2*10 ^even/leaf=2*10*3 ^^even/leaf=2*10*3 ^^^odd/leaf=2*10*3
// TREE: main/one/even/even/even/leaf=2*10*3 ^^^odd/leaf=2*10*3
// TREE: main/one/even/odd/even/leaf=2*10*3 ^^^odd/leaf=2*10*3
// TREE: main/two=2*10 ^even/leaf=2*10*3 ^^even/leaf=2*10*3 ^^^odd/leaf=2*10*3
// TREE: worker/even/leaf=2*3

#include "../flow/Inputs/flow.h"

#include <pthread.h>

KEPT void leaf(void)
{
    WORK();
}

void odd(int depth);

#define VISIT()                                                                                    \
    for (volatile int turn = 0; turn < 3; turn++)                                                  \
        leaf();                                                                                    \
    if (depth) {                                                                                   \
        even(depth - 1);                                                                           \
        odd(depth - 1);                                                                            \
    }                                                                                              \
    WORK()

static volatile int room;

UNPROBED void even(int depth)
{
    VISIT();
}

UNPROBED void odd(int depth)
{
    __asm__ volatile("" : : "r"(__builtin_alloca(room)));
    VISIT();
}

KEPT void one(void)
{
    even(2);
    WORK();
}

KEPT void two(void)
{
    even(1);
    WORK();
}

UNPROBED void *worker(void *unused)
{
    even(0);
    return unused;
}

int main(void)
{
    for (int round = 0; round < 2; round++) {
        for (int turn = 0; turn < 10; turn++) {
            room = 16 * (turn % 3);
            one();
            two();
        }
        pthread_t thread;
        pthread_create(&thread, NULL, worker, NULL);
        pthread_join(thread, NULL);
    }
    return 0;
}
