// Each form of new counts once and has its type, over the C++ library's operators or the program's
// own. A new that throws does not disturb what follows.
// RUN: %fresh && profc++ -O2 -std=c++17 -w %s && check-allocations %s
// RUN: profc++ -O0 -std=c++17 -w -static %s && check-allocations %s
// RUN: profc++ -O2 -std=c++17 -w -DREPLACED %s && check-allocations %s
// EXPECT: scalars Item=3,3*24,1,24 all=3,3*24,1,24
// EXPECT: arrays all=2,5*24+7*24,1,7*24
// EXPECT: aligned all=4,64+64+2*64+3*64,0,0
// EXPECT: raw all=2,0+5,0,0
// EXPECT: after_failure Item=1,24,1,24

#include "../flow/Inputs/flow.h"

#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef REPLACED
/* A header, so that the block of new is not that of malloc. */
KEPT void *operator new(std::size_t size)
{
    char *block = static_cast<char *>(std::malloc(size + 16));
    return block ? block + 16 : throw std::bad_alloc();
}

KEPT void operator delete(void *block) noexcept
{
    std::free(static_cast<char *>(block) - 16);
}
#endif

struct Item {
    long fields[3];
};

struct alignas(64) Line {
    char bytes[64];
};

template <typename Type> static inline Type *used(Type *block)
{
    __asm__ volatile("" : : "r"(block) : "memory");
    return block;
}

extern "C" {

KEPT void scalars()
{
    delete used(new Item);
    delete used(new (std::nothrow) Item);
    used(new Item);
}

KEPT void arrays()
{
    delete[] used(new Item[5]);
    used(new (std::nothrow) Item[7]);
}

KEPT void aligned()
{
    delete used(new Line);
    delete used(new (std::nothrow) Line);
    delete[] used(new Line[2]);
    delete[] used(new (std::nothrow) Line[3]);
}

KEPT void raw()
{
    operator delete(used(operator new(0)));
    operator delete(used(operator new(5, std::align_val_t(256))), std::align_val_t(256));
}

KEPT void after_failure()
{
    try {
        used(operator new(SIZE_MAX / 2));
    } catch (const std::bad_alloc &) {
        used(new Item);
    }
}
}

int main()
{
    scalars();
    arrays();
    aligned();
    raw();
    after_failure();
}
