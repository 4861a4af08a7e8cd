// A node that lacks inlined calls says so, though no sample shows them. Nodes stay exact if other
// callers account for all that their function lacks, also when one thread is selected.
// RUN: %fresh && profcc -O2 -pthread %s && PROFOPTS=tree,rate=0 ./a.out
// RUN: prof --tree --format=json | expect-tree --list | FileCheck %s --match-full-lines
// RUN: prof --tree --thread=1 --format=json | expect-tree --list | FileCheck %s --match-full-lines
// CHECK: main/both_ways/mixed=1+
// CHECK: main/both_ways=1
// CHECK: main/by_pointer/work=1
// CHECK: main/by_pointer=1
// CHECK: main=1

#include "../flow/Inputs/flow.h"

#include <pthread.h>

static inline __attribute__((always_inline)) void work(void)
{
    WORK();
}

static inline __attribute__((always_inline)) void mixed(void)
{
    WORK();
}

void (*volatile pointer)(void) = work, (*volatile mixed_pointer)(void) = mixed;

KEPT void both_ways(void)
{
    work();
    mixed();
    mixed_pointer();
    WORK();
}

KEPT void *by_pointer(void *unused)
{
    pointer();
    WORK();
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, by_pointer, NULL);
    both_ways();
    by_pointer(NULL);
    return pthread_join(thread, NULL);
}
