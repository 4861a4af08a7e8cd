// -fsanitize=function puts a signature in or before each function, where its probe would be.
// REQUIRES: clang
// RUN: %fresh && check-flow %s -O2 -fsanitize=undefined
// RUN: check-flow %s -O2 -fsanitize=function -fcf-protection
// CALLS: leaf=3
// TREE: main=1 ^jumper=3 ^leaf=3
// TRACE: likewise

#include "../flow/Inputs/flow.h"

extern "C" KEPT void leaf()
{
    WORK();
}

extern "C" KEPT void jumper()
{
    leaf();
}

int main()
{
    for (volatile int round = 0; round < 3; round = round + 1)
        jumper();
    return 0;
}
