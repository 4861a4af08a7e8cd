// A coroutine's calls start a tree of their own, wherever its stack lies and in whatever order they
// run. A trace has them under whoever resumes it.
// RUN: %fresh && check-flow %s -O2
// RUN: check-flow %s -O0 --prof-probes=all
// CALLS: body=6 step=6*200 leaf=2*6*200
// TREE: main=1 ^resume=3*201 ^^between=3*201 body=6 ^step=6*200 ^leaf=2*6*200 ^^yield=6*200
// TRACE: main=1 ^resume=3*201 ^body=6 ^step=6*200 ^leaf=2*6*200 ^^yield=6*200 main/between=3*201

#include "Inputs/flow.h"

#include <stdlib.h>
#include <ucontext.h>

enum { COUNT = 6, STEPS = 200, STACK_SIZE = 64 << 10 };

static ucontext_t scheduler, contexts[COUNT];

KEPT void leaf(void)
{
    WORK();
}

/* Each even coroutine hands over to the next, without the scheduler. */
KEPT void yield(int self)
{
    swapcontext(&contexts[self], self % 2 ? &scheduler : &contexts[self + 1]);
}

KEPT void step(int self)
{
    leaf();
    yield(self);
    leaf();
    WORK();
}

KEPT void body(int self)
{
    for (int round = 0; round < STEPS; round++)
        step(self);
    WORK();
}

KEPT void resume(int pair)
{
    swapcontext(&scheduler, &contexts[2 * pair]);
    WORK();
}

KEPT void between(void)
{
    WORK();
}

int main(void)
{
    static char below[2][STACK_SIZE];
    char above[2][STACK_SIZE];
    char *stacks[] = {below[0],           above[0],           above[1],
                      malloc(STACK_SIZE), malloc(STACK_SIZE), below[1]};
    for (int index = 0; index < COUNT; index++) {
        getcontext(&contexts[index]);
        contexts[index].uc_stack = (stack_t){.ss_sp = stacks[index], .ss_size = STACK_SIZE};
        contexts[index].uc_link = index % 2 ? &scheduler : &contexts[index + 1];
        makecontext(&contexts[index], (void (*)(void))body, 1, index);
    }
    for (int round = 0; round < STEPS + 1; round++) {
        for (int pair = 0; pair < COUNT / 2; pair++) {
            resume((pair + round * round) % (COUNT / 2));
            between();
        }
    }
    return 0;
}
