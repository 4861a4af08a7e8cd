// Destructors run under the function that is being unwound, and calls after a catch under the
// function that caught.
// RUN: %fresh && check-flow %s -O2
// RUN: check-flow %s -O1 --prof-probes=all -static
// CALLS: thrower=3*10 cleanup=3*10 after=3*10
// TREE: main=1 ^catcher=10 ^middle=10 ^thrower=10 ^^cleanup=10 ^^^call_from_deep/after=10
// TREE: main/unprobed_catcher/middle=10 ^thrower=10 ^^cleanup=10
// TREE: main/unprobed_catcher/call_from_deep/after=2*10
// TREE: main/unprobed_catcher/rethrower=10 ^middle=10 ^thrower=10 ^^cleanup=10
// TRACE: likewise

#include "Inputs/flow.h"

extern "C" {

KEPT void thrower()
{
    throw 1;
}

KEPT void cleanup(int *)
{
    WORK();
}

KEPT void middle()
{
    int guard __attribute__((cleanup(cleanup))) = 0;
    thrower();
}

KEPT void after()
{
    WORK();
}

UNPROBED void call_from_deep()
{
    char room[4096];
    after();
    __asm__ volatile("" : : "r"(room));
}

KEPT void catcher()
{
    try {
        middle();
    } catch (int) {
        call_from_deep();
    }
}

KEPT void rethrower()
{
    try {
        middle();
    } catch (...) {
        throw;
    }
}

UNPROBED void unprobed_catcher(void (*function)())
{
    try {
        function();
    } catch (int) {
    }
    call_from_deep();
    WORK();
}
}

int main()
{
    for (int round = 0; round < 10; round++) {
        catcher();
        unprobed_catcher(middle);
        unprobed_catcher(rethrower);
    }
}
