// Recursion 100,000 deep gets a node for each level, and the calls after it are in their place.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --modes=flat,tree,alloc,trace --calls descend=2*100000 ./plain ./profiled
// RUN: prof --tree --depth=3 --format=json -m modes/tree \
// RUN:   | expect-tree --some main=1 ^descend=2 ^descend=2 main/after=2
// RUN: prof --collapse --format=json -m modes/tree | FileCheck %s
// CHECK: "recursions":{{ *}}99999

#include "Inputs/flow.h"

KEPT void descend(int depth)
{
    if (depth > 1)
        descend(depth - 1);
    WORK();
}

KEPT void after(void)
{
    WORK();
}

int main(void)
{
    for (int round = 0; round < 2; round++) {
        descend(100000);
        after();
    }
    return 0;
}
