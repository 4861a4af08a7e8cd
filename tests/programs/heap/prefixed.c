// An allocator with a prefix counts each request once, whether profcc compiled it or not, and
// whether it has memory of its own or takes it from malloc.
// RUN: %fresh && %cc -O2 -DPREFIX=je_ -c %S/Inputs/prefixed.c
// RUN: profcc -O2 -DPREFIX=je_ %s prefixed.o && check-allocations %s
// RUN: PROFOPTS=heap=1 ./a.out && prof --classes=typed --format=json | expect-allocations cell=3,5*24,2,4*24
// RUN: profcc -O0 -DPREFIX=mi_ %s %S/Inputs/prefixed.c && check-allocations %s
// RUN: profcc -O2 -flto -DPREFIX=tc_ -DON_MALLOC %s %S/Inputs/prefixed.c && check-allocations %s
// RUN: profcc -O2 -DPREFIX=my --prof-allocator=my %s %S/Inputs/prefixed.c && check-allocations %s
// RUN: PROFOPTS=heap=1 ./a.out && prof --classes=resized --format=json | expect-allocations all=2,10+20,1,20
// RUN: not profcc --prof-allocator='my*' -DPREFIX=my -c %s 2>&1 | FileCheck %s
// CHECK: not the start of a function's name in '{{.*}}allocator=my*'
// EXPECT: typed cell=3,5*24,2,4*24
// EXPECT: resized all=2,10+20,1,20
// EXPECT: extended all=3,100+200+300,1,300

#include "Inputs/prefixed.h"
#include "../flow/Inputs/flow.h"

struct cell {
    long values[3];
};

static void *volatile kept;

KEPT void *wrapper(size_t size)
{
    return OWN(malloc)(size);
}

KEPT void typed(void)
{
    struct cell *one = OWN(malloc)(sizeof *one), *wrapped = wrapper(sizeof *wrapped);
    struct cell *three = OWN(calloc)(3, sizeof *three);
    kept = wrapped;
    kept = three;
    OWN(free)(one);
}

KEPT int resized(void)
{
    kept = OWN(realloc)(OWN(malloc)(10), 20);
    return OWN(realloc)(kept, 1 << 20) != NULL;
}

KEPT int extended(void)
{
    OWN(sdallocx)(OWN(mallocx)(100, 0), 100, 0);
    OWN(free)(OWN(mallocx)(200, 0));
    void *block = NULL;
    return OWN(posix_memalign)(&block, 16, 300) || !OWN(posix_memalign)(&block, 3, 400);
}

int main(void)
{
    typed();
    return resized() || extended();
}
