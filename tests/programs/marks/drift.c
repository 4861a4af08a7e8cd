// Arithmetic stays on its own side of a mark, though nothing else ties it there.
//
// RUN: %fresh && profcc -O2 -DMARK -S %s -o - | FileCheck %s
#include <prof.h>

// CHECK-LABEL: compute:
// CHECK-NOT:   imul
// CHECK:       movq {{%[a-z0-9]+, ?8\(%}}
// CHECK:       imul{{.*}}1000003
// CHECK:       movq {{%[a-z0-9]+, ?8\(%}}
// CHECK:       imul{{.*}}1000033
unsigned long compute(unsigned long state, int wanted)
{
    state ^= state >> 3;
    MARK(first);
    state = state * 1000003 ^ state >> 5;
    MARK(second);
    if (!wanted)
        return 0;
    return state * 1000033;
}
