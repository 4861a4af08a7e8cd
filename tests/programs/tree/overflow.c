// A program with 2^15 paths of calls, under a limit on addresses that leaves room for under 20,000
// nodes. No call is lost, the user is told, and a function that comes late is found by its name.
// RUN: %fresh && profcc -O2 %s && (ulimit -v 40000 && PROFOPTS=tree,rate=0 ./a.out)
// RUN: prof --tree --format=json | expect-tree --list >paths && FileCheck %s <paths
// RUN: awk -F= '{ sum += $2 } END { print sum, NR < 20000 }' paths \
// RUN:   | FileCheck %s --check-prefix=SUM
// RUN: prof -s 2>&1 | FileCheck %s --check-prefix=LOSS
// CHECK: <overflow>/{{(main/)?}}late=1000{{$}}
// CHECK: main/early=1{{$}}
// CHECK: main/left/left=2+
// main, early, 2^15 - 1 twice, and late:
// SUM: 66536 1
// LOSS: a full call tree

#include "../flow/Inputs/flow.h"

void right(int depth);

KEPT void left(int depth)
{
    if (depth) {
        left(depth - 1);
        right(depth - 1);
    }
    WORK();
}

KEPT void right(int depth)
{
    if (depth) {
        left(depth - 1);
        right(depth - 1);
    }
    WORK();
}

KEPT void early(void)
{
    WORK();
}

KEPT void late(void)
{
    WORK();
}

int main(void)
{
    early();
    for (volatile int round = 0; round < 2; round++)
        left(14);
    for (volatile int round = 0; round < 1000; round++)
        late();
    return 0;
}
