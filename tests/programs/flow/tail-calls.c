// A function reached by a tail call goes under the one that jumped to it. A later call from the
// same instruction does not, though the stack looks the same.
// RUN: %fresh && check-flow %s -O2
// RUN: check-flow %s -O2 -fPIC -fcf-protection -fno-plt
// CALLS: leaf=6*10
// TREE: main=1 ^direct=10 ^leaf=10 main/through_register=10 ^leaf=10
// TREE: main/through_memory=10 ^leaf=10 main/twice=10 ^direct=10 ^leaf=10
// TREE: main/leaver=2*10 main/leaf=10 main/calling_back=10 ^outside/leaf=10

#include "Inputs/flow.h"

typedef void function(void);

KEPT void leaf(void)
{
    WORK();
}

function *table[] = {0, leaf};
int position = 1;

UNPROBED void outside(function *callback)
{
    if (callback)
        callback();
    WORK();
}

KEPT void direct(void)
{
    leaf();
}

KEPT void twice(void)
{
    direct();
}

KEPT void through_register(void)
{
    function *callee = leaf;
    __asm__("" : "+r"(callee));
    callee();
}

KEPT void through_memory(void)
{
    table[position]();
}

KEPT void leaver(void)
{
    outside(0);
}

KEPT void calling_back(void)
{
    outside(leaf);
}

function *volatile cases[] = {direct, through_register, through_memory, twice,
                              leaver, leaver,           leaf,           calling_back};

int main(void)
{
    for (volatile unsigned round = 0; round < 10 * 8; round++)
        cases[round % 8]();
    return 0;
}
