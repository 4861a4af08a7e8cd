// A cancelled thread runs its cleanup handler under the function that pushed it, and the handlers
// of its keys outside all functions. So does one that calls pthread_exit.
// RUN: %fresh && check-flow %s -O2 -pthread
// RUN: check-flow %s -O2 -pthread -fexceptions
// CALLS: waiter=2*3 cleanup=2*3 forget=2*3
// TREE: main=1 worker=2*3 ^middle=2*3 ^waiter=2*3 ^^^cleanup=2*3 forget=2*3
// TRACE: likewise

#include "Inputs/flow.h"

#include <pthread.h>
#include <unistd.h>

static pthread_key_t key;

KEPT void waiter(void *exits)
{
    if (exits)
        pthread_exit(NULL);
    pause();
    WORK();
}

KEPT void middle(void *exits)
{
    waiter(exits);
    WORK();
}

KEPT void cleanup(void *unused)
{
    WORK();
}

KEPT void forget(void *unused)
{
    WORK();
}

KEPT void *worker(void *exits)
{
    pthread_setspecific(key, &key);
    pthread_cleanup_push(cleanup, NULL);
    middle(exits);
    pthread_cleanup_pop(0);
    return NULL;
}

int main(void)
{
    pthread_key_create(&key, forget);
    for (int round = 0; round < 2 * 3; round++) {
        pthread_t thread;
        pthread_create(&thread, NULL, worker, round % 2 ? &key : NULL);
        if (round % 2 == 0)
            pthread_cancel(thread);
        pthread_join(thread, NULL);
    }
    return 0;
}
