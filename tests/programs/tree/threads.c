// Threads past the bound on records go on in the trees of those that have ended, and a snapshot can
// be taken while they run.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -pthread %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 worker=100*4 ^leaf=100*4*1000
// RUN: prof --tree --format=json -m middle.out | expect-tree --some main=1

#include "../flow/Inputs/flow.h"

#include <mon.h>
#include <pthread.h>

KEPT void leaf(void)
{
    WORK();
}

KEPT void *worker(void *unused)
{
    for (int round = 0; round < 1000; round++)
        leaf();
    return NULL;
}

int main(void)
{
    for (int round = 0; round < 100; round++) {
        pthread_t threads[4];
        for (int index = 0; index < 4; index++)
            pthread_create(&threads[index], NULL, worker, NULL);
        if (round % 10 == 0)
            prof_snapshot("middle.out");
        for (int index = 0; index < 4; index++)
            pthread_join(threads[index], NULL);
    }
    return 0;
}
