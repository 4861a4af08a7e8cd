// One pointer leads to malloc directly and through a tail call, in turns.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=alloc ./a.out
// RUN: prof --outgoing=wrapper --alloc --format=json | jq -e '.total_bytes == 10 * 100'

#include "../flow/Inputs/flow.h"

#include <stdlib.h>

KEPT void *wrapper(size_t size)
{
    return malloc(size);
}

int main(void)
{
    static void *(*volatile const allocators[])(size_t) = {wrapper, malloc};
    for (volatile int turn = 0; turn < 2 * 10; turn++)
        free(allocators[turn % 2](100));
    return 0;
}
