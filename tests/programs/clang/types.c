// Each allocation gets the type that its own expression gives it, with or without line tables.
// It may be told twice.
//
// RUN: %fresh && profcc -O0 -I%root/runtime %s && ./a.out | uniq | FileCheck --match-full-lines %s
// RUN: profcc -O2 -g0 -I%root/runtime %s && ./a.out | uniq | FileCheck --match-full-lines %s
// RUN: profcc -O2 --prof-probes=none -I%root/runtime %s && ./a.out | count 0
#include "Inputs/listener.h"

#include <stdlib.h>

struct node {
    struct node *next;
    char name[100];
};
typedef struct {
    double x, y;
} point;

void *volatile kept;

static point *make_point(void)
{
    return calloc(1, sizeof(point));
}

int main(int argc, char **argv)
{
    (void)argv;
    listen_to_events(1);
    // CHECK: type node pointer
    struct node *cleared = malloc(sizeof *cleared);
    memset(cleared, 0, sizeof *cleared);
    kept = cleared;
    kept = malloc(10);
    // CHECK-NEXT: type point pointer
    kept = make_point();
    // CHECK-NEXT: type short pointer
    // CHECK-NEXT: type int pointer
    for (int i = 0; i < argc; i++, kept = (int *)realloc(kept, 400))
        kept = (short *)aligned_alloc(64, 64);
    // CHECK-NEXT: type node * pointer
    struct node **table = argc > 5 ? NULL : malloc(80);
    kept = table;
    // CHECK-NEXT: type float pointer
    // CHECK-NOT: {{.+}}
    float *aligned;
    if (posix_memalign((void **)&aligned, 64, 64) != 0)
        return 1;
    kept = aligned;
    listen_to_events(0);
    return 0;
}
