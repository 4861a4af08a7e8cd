// A library that is opened with RTLD_DEEPBIND calls an allocator of its own, which is recorded
// though it is not instrumented. It is opened more often than there are hooks to spare.
// RUN: %fresh && %cxx -O2 -fno-builtin -shared -fPIC %S/Inputs/allocator.cpp -o allocator.so
// RUN: profcc -O2 -fno-builtin -shared -fPIC -DLIBRARY %s ./allocator.so -o library.so
// RUN: profcc -O2 %s && check-allocations %s
// RUN: PROFOPTS=heap=1 ./a.out && prof --classes=work --format=json | expect-allocations cell=40,40*32,20,20*32
// EXPECT: work cell=40,40*32,20,20*32

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef LIBRARY

struct cell {
    long values[4];
};

/* Only that allocator gives out neighbours. It starts anew in each round, at the same address. */
int work(int round)
{
    for (int skipped = 0; skipped < round; skipped++)
        free(malloc(48));
    struct cell *first = malloc(sizeof *first), *second = malloc(sizeof *second);
    volatile uintptr_t address = (uintptr_t)first;
    free(first);
    return (uintptr_t)second == address + sizeof *second;
}

#else

int main(void)
{
    for (int round = 0; round < 20; round++) {
        void *library = dlopen("./library.so", (round % 2 ? RTLD_LAZY : RTLD_NOW) | RTLD_DEEPBIND);
        if (!((int (*)(int))dlsym(library, "work"))(round))
            return 1;
        dlclose(library);
    }
    return 0;
}

#endif
