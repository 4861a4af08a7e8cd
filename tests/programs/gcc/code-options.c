// Counters, marks and probes work with the options that change how code is written or returns.
// RUN: %fresh
// RUN: for flags in -masm=intel '-masm=intel -fPIC' -fcf-protection=full -mharden-sls=all \
// RUN:   '-mfunction-return=thunk -mindirect-branch=thunk -fcf-protection=none' -mtune=k8; do \
// RUN:   profcc -O2 $flags -fchecking %s && env PROFOPTS=tree,rate=0 ./a.out \
// RUN:   && prof -g --format=json | expect-calls leaf=3+3 jumps=3 tiny=3*10 M.inside=3 \
// RUN:   && prof --graph --format=json | expect-edges main/leaf=3 main/jumps=3 || exit; done

// An indirect call must still land on endbr64.
// RUN: profcc -O2 -fcf-protection=full -c %s && objdump -d code-options.o | FileCheck %s
// CHECK: <jumps>:
// CHECK-NEXT: endbr64
// CHECK-NEXT: 0f 1f 44 00 00

#define MARK
#include <prof.h>

volatile int sink;

static int tiny(int x)
{
    return x * x;
}

__attribute__((noipa)) void leaf(int x)
{
    if (x)
        sink = x;
}

__attribute__((noipa)) void jumps(int count)
{
    MARK(inside);
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += tiny(i);
    leaf(sum);
}

int main(void)
{
    for (int i = 0; i < 3; i++) {
        jumps(10);
        leaf(i);
    }
    return 0;
}
