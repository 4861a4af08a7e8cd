// Four threads hold their blocks at the same moment. Before that they take turns to hold more than
// each does then, and afterwards they free each other's.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -fno-builtin -pthread %s && check-allocations %s
// EXPECT: in_turn all=4,4*3000000,0,0,0,0,4,4*3000000
// EXPECT: together all=4*10000,4*10000*100,0,0,4*10000,4*10000*100,0,0
// EXPECT: churn all=4*20000,4*20000*64,0,0,0,0,4*20000,4*20000*64

#include "../flow/Inputs/flow.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { THREADS = 4, BLOCKS = 10000 };

static pthread_barrier_t barrier;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static void *blocks[THREADS][BLOCKS];

KEPT void in_turn(void)
{
    pthread_mutex_lock(&turn);
    free(malloc(3000000));
    pthread_mutex_unlock(&turn);
}

KEPT void together(void **own)
{
    for (int index = 0; index < BLOCKS; index++)
        own[index] = malloc(100);
}

KEPT void churn(void)
{
    for (int round = 0; round < 20000; round++)
        free(malloc(64));
}

static void *work(void *number)
{
    in_turn();
    pthread_barrier_wait(&barrier);
    together(blocks[(intptr_t)number]);
    pthread_barrier_wait(&barrier);
    for (int index = 0; index < BLOCKS; index++)
        free(blocks[((intptr_t)number + 1) % THREADS][index]);
    churn();
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (intptr_t index = 0; index < THREADS; index++)
        pthread_create(&threads[index], NULL, work, (void *)index);
    for (int index = 0; index < THREADS; index++)
        pthread_join(threads[index], NULL);
    return 0;
}
