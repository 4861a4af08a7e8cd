// The program's own malloc is probed like any function, and each of its blocks is recorded once,
// whether the program or libc asked for it.
// RUN: %fresh && check-flow %s -O2 -fno-builtin
// RUN: prof --classes=work --format=json -m modes/alloc | expect-allocations all=3+1,3*40+6,1,40
// RUN: check-flow %s -O2 -fno-builtin -static
// RUN: prof --classes=work --format=json -m modes/alloc | expect-allocations all=3+1,3*40+6,1,40
// CALLS: work=1
// TREE: --some main/work=1 ^free=2+1

#include "Inputs/flow.h"

#include <stdlib.h>
#include <string.h>

static _Alignas(16) char arena[1 << 20];
static size_t used;

KEPT void *malloc(size_t size)
{
    void *block = arena + used;
    used += (size + 16) / 16 * 16;
    return block;
}

void *volatile freed;

KEPT void free(void *block)
{
    freed = block;
}

KEPT void *calloc(size_t count, size_t size)
{
    return malloc(count * size);
}

KEPT void *realloc(void *block, size_t size)
{
    void *larger = malloc(size);
    return block ? memmove(larger, block, size) : larger;
}

void *volatile kept;

KEPT void work(void)
{
    free(malloc(40));
    free(malloc(40));
    free(strdup("hello"));
    kept = malloc(40);
}

int main(void)
{
    work();
    return 0;
}
