// The peak is held by the blocks that were live when the heap was largest, under their types. A
// block is temporary if its thread frees it before allocating another.
// RUN: %fresh && profcc -O2 -fno-builtin %s && check-allocations %s
// EXPECT: before_peak all=3,3*1000,0,0,1,1000,1,1000
// EXPECT: make_peak page=10,10*4096,0,0,10,10*4096,1,4096
// EXPECT: after_peak all=500+2,500*40000+2*8,1,8,0,0,500,500*40000
// EXPECT: fail_to_grow all=1,50,1,50,0,0,0,0
// RUN: %interpreter %S/Inputs/peak_views.py %s
//
// A graph of the heap has the calls of the call sites, which need no tree.
// RUN: PROFOPTS=heap=1k ./a.out && prof --graph --alloc --format=json | expect-edges main/make_peak=1
// RUN: prof --annotate=make_peak --alloc | grep '1 call  *main$'

#include "../flow/Inputs/flow.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct page {
    char bytes[4096];
};

static void *volatile held, *volatile kept;

KEPT void before_peak(void)
{
    void *first = malloc(1000);
    held = malloc(1000);
    free(malloc(1000));
    free(first);
}

KEPT void make_peak(void)
{
    struct page *pages[10];
    for (int index = 0; index < 10; index++)
        pages[index] = malloc(sizeof(struct page)); // PEAK
    for (int index = 0; index < 10; index++)
        free(pages[index]);
}

KEPT void after_peak(void)
{
    free(held);
    for (int round = 0; round < 500; round++)
        free(malloc(40000));
    void *earlier = malloc(8);
    kept = malloc(8);
    free(earlier);
}

KEPT void fail_to_grow(void)
{
    void *block = kept = malloc(50);
    if (realloc(block, SIZE_MAX / 2))
        abort();
}

KEPT void print(void)
{
    puts("stdout gets a buffer");
}

int main(void)
{
    before_peak();
    make_peak();
    after_peak();
    fail_to_grow();
    print();
    return 0;
}
