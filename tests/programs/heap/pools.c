// A pool's blocks are recorded through <mon.h>, apart from the memory that the pool took for them.
// A block that is given out again has been freed. The calls link with the plugin alone too.
// RUN: %fresh && profcc -O2 %s && ./a.out && check-allocations %s
// RUN: PROFOPTS=heap=1 ./a.out && prof --classes=use_pool --format=json | expect-allocations cell=12,12*24,9,9*24
// RUN: %cc -O0 %use_plugin -I%install/include %s && check-allocations %s
// EXPECT: open_pool all=1,240,1,240
// EXPECT: take_typed cell=2,2*24,2,2*24
// EXPECT: use_pool cell=12,12*24,9,9*24
//
// Memory that no block explains is named.
// RUN: profcc -O2 %s && PROFOPTS=alloc ./a.out grow && prof --classes 2>&1 | FileCheck %s
// RUN: PROFOPTS=heap ./a.out grow && prof --tree --alloc=live 2>&1 | FileCheck %s
// CHECK: the process grew by {{[45][0-9][.][0-9]}} MiB, but at most {{.*}} of blocks were recorded

#include "../flow/Inputs/flow.h"

#include <mon.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct cell {
    long values[3];
};

static char *pool;
static size_t used;

KEPT void open_pool(void)
{
    pool = malloc(240);
}

static void *take(size_t size)
{
    char *block = pool + used;
    used += size;
    prof_allocated(block, size);
    return block;
}

KEPT void take_typed(int index)
{
    static struct cell cells[2];
    struct cell *cell = &cells[index];
    prof_allocated(cell, sizeof *cell);
    prof_allocated(&cells[!index], sizeof *cell);
}

KEPT void use_pool(void)
{
    struct cell *cell;
    for (int index = 0; index < 12; index++) {
        if (index == 10)
            used = 0;
        cell = take(sizeof *cell);
        cell->values[0] = index;
    }
    prof_freed(cell);
    prof_freed(NULL);
    prof_allocated(NULL, 1);
}

int main(int argc, char **argv)
{
    open_pool();
    use_pool();
    take_typed(argc > 1);
    if (argc > 1) {
        size_t size = 56 << 20;
        char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        munmap(memset(memory, 1, size), size);
    }
    return 0;
}
