// A tail call that may or may not allocate stays a jump, though its value changes type.
// RUN: %fresh && profcc -O2 %s && ./a.out && PROFOPTS=alloc ./a.out
// RUN: prof -g --format=json | expect-calls typed=1000000 untyped=1000000

#include "../flow/Inputs/flow.h"

void *volatile last;

struct item;
struct item *typed(long left);

KEPT void *untyped(long left)
{
    return left > 1 ? typed(left - 1) : last;
}

KEPT struct item *typed(long left)
{
    return untyped(left);
}

int main(void)
{
    return typed(1000000) != 0;
}
