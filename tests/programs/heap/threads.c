// Blocks that one thread allocates and another frees stay with the function that allocated them.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -pthread %s && check-allocations %s
// EXPECT: churn all=4*50000,4*50000*48,64,64*48

#include "../flow/Inputs/flow.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static void *_Atomic shelf[64];

KEPT void *churn(void *unused)
{
    for (int round = 0; round < 50000; round++)
        free(atomic_exchange(&shelf[round % 64], malloc(48)));
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    for (int index = 0; index < 4; index++)
        pthread_create(&threads[index], NULL, churn, NULL);
    for (int index = 0; index < 4; index++)
        pthread_join(threads[index], NULL);
    return 0;
}
