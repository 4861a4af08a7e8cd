// A mark is a node that holds the calls of its region. The region survives a longjmp back into it,
// and ends with its function, inlined or not.
// RUN: %fresh && check-flow %s -O2 -DMARK -I%install/include
// TREE: main=1 ^stages=2 ^leaf=2 ^^M.first=2*3 ^leaf=2*3 ^^jumper=2*3
// TREE: main/stages/M.second=2 ^helper=2 ^M.inside=2 ^leaf=2 main/stages/M.second/leaf=2
// TREE: main/leaf=2

#include "../flow/Inputs/flow.h"

#include <prof.h>
#include <setjmp.h>

static jmp_buf target;

KEPT void leaf(void)
{
    WORK();
}

KEPT void jumper(void)
{
    longjmp(target, 1);
}

static inline void helper(void)
{
    MARK(inside);
    leaf();
}

KEPT void stages(void)
{
    leaf();
    for (volatile int round = 0; round < 3; round++) {
        MARK(first);
        if (!setjmp(target))
            jumper();
        leaf();
    }
    MARK(second);
    helper();
    leaf();
}

int main(void)
{
    for (int round = 0; round < 2; round++) {
        stages();
        leaf();
    }
    return 0;
}
