// A function that ran but met no sample can be removed, and a view that needs its node says why it
// has none. A sum of heaps names the profile that has no blocks.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && ./a.out && mv mon.out plain
// RUN: prof -m plain --tree --remove=brief --remove=getpid
// RUN: not prof -m plain --root=brief 2>&1 | FileCheck --check-prefix=ABSENT %s
// RUN: PROFOPTS=alloc ./a.out
// RUN: prof -m mon.out -m plain --classes 2>&1 | FileCheck --check-prefix=SUM %s

// ABSENT: 'brief' is not in the call tree: no sample met it. PROFOPTS=tree
// SUM: plain has no allocations, so the sum leaves it out

#include <unistd.h>

/* It leaves no instruction for a sample to meet. */
static void brief(void)
{
}

int main(void)
{
    brief();
    return getpid() < 0;
}
