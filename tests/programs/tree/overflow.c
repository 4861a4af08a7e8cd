// A program with 2^15 paths of calls, under a limit on addresses that leaves room for under 20,000
// nodes. The calls that do not fit are counted in overflow nodes, and the user is told.
// RUN: %fresh && profcc -O2 %s && (ulimit -v 40000 && PROFOPTS=tree,rate=0 ./a.out)
// RUN: prof --tree --format=json >tree.json && expect-tree --some main/early=2 <tree.json
// RUN: FileCheck %s --check-prefix=TREE <tree.json
// RUN: grep -o '"calls": *[0-9]\+' tree.json | awk -F: '{ sum += $2 } END { print sum, NR < 20000 }' \
// RUN:   | FileCheck %s --check-prefix=SUM
// RUN: prof -s 2>&1 | FileCheck %s --check-prefix=LOSS
// TREE: overflow
// main, early twice, and 2^15 - 1 twice:
// SUM: 65537 1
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

int main(void)
{
    for (int round = 0; round < 2; round++) {
        early();
        left(14);
    }
    return 0;
}
