// An inlined function is a node, and has calls only if --prof-probes selects it. It ends when an
// exception leaves it, even for a catcher that is not selected.
// RUN: %fresh && profc++ -O2 --prof-probes=all %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 ^outer=4 ^inner=2*4 ^leaf=2*4 \
// RUN:   main/catcher=1 ^inner=1 ^leaf=1 main/catcher/leaf=1
// RUN: profc++ -O2 '--prof-probes=inn*' %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 ^outer/inner=2*4 ^leaf=2*4 \
// RUN:   main/catcher=1 ^inner=1 ^leaf=1 main/catcher/leaf=1
// RUN: profc++ -O2 %s && PROFOPTS=tree ./a.out
// RUN: prof --tree --format=json | expect-tree main=1 ^outer/inner/leaf=2*4 \
// RUN:   main/catcher=1 ^inner/leaf=1 main/catcher/leaf=1

#include "../flow/Inputs/flow.h"

#define INLINED static inline __attribute__((always_inline))

KEPT void leaf(bool throws)
{
    if (throws)
        throw 1;
}

INLINED void inner(bool throws)
{
    leaf(throws);
}

INLINED void outer()
{
    inner(false);
    inner(false);
}

KEPT void catcher()
{
    try {
        inner(true);
    } catch (int) {
    }
    leaf(false);
    WORK();
}

int main()
{
    for (int round = 0; round < 4; round++)
        outer();
    catcher();
}
