// The types of new-expressions and of std::allocator. Asking for them keeps no allocation alive.
//
// RUN: %fresh && profc++ -O0 -g0 -I%root/runtime %s && ./a.out | FileCheck --match-full-lines %s
// RUN: profc++ -O2 -I%root/runtime %s && ./a.out | FileCheck --match-full-lines %s
// RUN: objdump --disassemble=needless a.out | FileCheck --check-prefix=ELIDED %s
#include "Inputs/listener.h"

#include <bits/allocator.h>

namespace shapes {
template <typename Inner> struct Box {
    explicit Box(Inner *inner) : inner(inner)
    {
    }
    Inner *inner;
    char *label = new char[8];
};
} // namespace shapes

void *volatile kept;

// ELIDED: <needless>:
// ELIDED-NOT: _Znwm
// ELIDED: ret
extern "C" int needless(int value)
{
    int *copy = new int(value);
    value = *copy;
    delete copy;
    return value;
}

int main()
{
    listen_to_events(1);
    // CHECK: type shapes::Box<double> pointer
    // CHECK-NEXT: type double pointer
    // CHECK-NEXT: type char[] pointer
    kept = new shapes::Box<double>(new double);
    // CHECK-NEXT: type long pointer
    kept = new (std::nothrow) long;
    // CHECK-NEXT: type shapes::Box<int> pointer
    // CHECK-NOT: {{.+}}
    kept = std::allocator<shapes::Box<int>>().allocate(3);
    new (kept) short;
    listen_to_events(0);
}
