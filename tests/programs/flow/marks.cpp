// A region ends when an exception or a cancellation leaves its function, and goes on in the
// function that catches.
// RUN: %fresh && check-flow %s -O2 -pthread -DMARK -I%install/include
// CALLS: M.throwing=3 M.catching=3 M.waiting=1 M.guarded=1
// TREE: main=1 ^catcher=3 ^M.catching=3 ^thrower=3 ^M.throwing=3 ^^^leaf=3 main/leaf=3
// TREE: worker=1 ^M.guarded=1 ^waiter=1 ^M.waiting=1 ^^^leaf=1

#include "Inputs/flow.h"

#include <prof.h>
#include <pthread.h>
#include <unistd.h>

extern "C" {

KEPT void leaf(int * = nullptr)
{
    WORK();
}

KEPT void thrower()
{
    MARK(throwing);
    throw 1;
}

KEPT void catcher()
{
    MARK(catching);
    try {
        thrower();
    } catch (int) {
        leaf();
    }
}

KEPT void waiter()
{
    MARK(waiting);
    for (;;)
        pause();
}

KEPT void *worker(void *)
{
    MARK(guarded);
    int guard __attribute__((cleanup(leaf))) = 0;
    waiter();
    return nullptr;
}
}

int main()
{
    for (int round = 0; round < 3; round++) {
        catcher();
        leaf();
    }
    pthread_t thread;
    pthread_create(&thread, nullptr, worker, nullptr);
    pthread_cancel(thread);
    pthread_join(thread, nullptr);
}
