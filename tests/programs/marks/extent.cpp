// A region holds its own code only: not what precedes the first mark, nor callees, nor the caller.
// It goes on after a callee with marks returns, throws or jumps back.
//
// RUN: %fresh && profc++ -O2 -DMARK %s && PROFOPTS=rate=4000 ./a.out
// RUN: prof -g --format=json | expect-shares owner=7..23 callee=7..23 main=7..23 \
// RUN:   M.returned=7..23 M.caught=7..23 M.jumped=7..23 M.last=7..23 M.elsewhere=0..2
// RUN: prof --format=json | expect-shares owner=61..81 callee=7..23 main=7..23
#include "Inputs/spin.h"

#include <prof.h>
#include <setjmp.h>

// Short turns let a change in the machine's speed fall on all parts alike.
enum { ROUNDS = 2500000, TURNS = 10 };
enum Exit { RETURN, THROW, JUMP };

static volatile unsigned long sink;
static jmp_buf target;

#define WORK()                                                                                     \
    do {                                                                                           \
        unsigned long state = sink;                                                                \
        SPIN(state, ROUNDS);                                                                       \
        sink = state;                                                                              \
    } while (0)

extern "C" {
__attribute__((noinline)) void callee()
{
    WORK();
}

__attribute__((noinline)) void leave(Exit how)
{
    MARK(elsewhere);
    if (how == THROW)
        throw 1;
    if (how == JUMP)
        longjmp(target, 1);
}

__attribute__((noinline)) void owner()
{
    WORK();
    MARK(returned);
    callee();
    leave(RETURN);
    WORK();
    MARK(caught);
    try {
        leave(THROW);
    } catch (int) {
        WORK();
    }
    if (setjmp(target) == 0) {
        MARK(jumped);
        leave(JUMP);
    }
    WORK();
    MARK(last);
    WORK();
}
}

int main()
{
    for (int turn = 0; turn < TURNS; turn++) {
        owner();
        WORK();
    }
}
