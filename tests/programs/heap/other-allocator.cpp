// An allocator that is linked or preloaded keeps serving the program. This one aligns to 8 bytes,
// its calloc calls its malloc, and its new does not.
// RUN: %fresh && %cxx -O2 -fno-builtin -shared -fPIC %S/Inputs/allocator.cpp -o allocator.so
// RUN: profc++ -O2 -fno-builtin %s ./allocator.so && check-allocations %s
// RUN: profc++ -O2 -fno-builtin %s && LD_PRELOAD=./allocator.so PROFOPTS=alloc ./a.out
// RUN: prof --classes=work --format=json | expect-allocations all=4,8+7+6+8,2,7+6
// EXPECT: work all=4,8+7+6+8,2,7+6
//
// Inside the program and without probes, it is out of reach, and the user is told.
// RUN: %cxx -O2 -fno-builtin -c %S/Inputs/allocator.cpp && profc++ -O2 -fno-builtin %s allocator.o
// RUN: PROFOPTS=alloc ./a.out 2>&1 | FileCheck %s
// CHECK: profpass: the program's own calls of malloc cannot be recorded

#include "../flow/Inputs/flow.h"

#include <cstdint>
#include <cstdlib>

extern "C" KEPT bool work()
{
    char *first = static_cast<char *>(std::malloc(8));
    char *second = static_cast<char *>(std::malloc(7));
    volatile auto address = reinterpret_cast<std::uintptr_t>(first);
    std::free(first);
    void *volatile block = std::calloc(2, 3);
    block = new long;
    delete static_cast<long *>(block);
    return reinterpret_cast<std::uintptr_t>(second) == address + 8;
}

int main()
{
    return !work();
}
