// A header's inline function has one row, whichever copy the linker keeps or drops.
// clang-format off
// RUN: %fresh
// RUN: profc++ -O2 -ffunction-sections -c %s -o first.o
// RUN: profc++ -O0 -fvisibility=hidden -DOTHER -c %s -o second.o
// RUN: for linker in bfd gold lld mold; do \
// RUN:   profc++ -fuse-ld=$linker -Wl,--gc-sections first.o second.o -o app 2>&1 | count 0 && \
// RUN:   expect-in-every-mode ./app shared_body=3 inlined=3 || exit; done
// RUN: ld -r second.o first.o -o both.o && profc++ both.o -o joined
// RUN: expect-in-every-mode ./joined shared_body=3 inlined=3
// clang-format on
#include "Inputs/inline.hpp"

#ifdef OTHER
int other(int value)
{
    return inlined(inlined(value));
}
#else
int main()
{
    return other(inlined(0)) != 3;
}
#endif
