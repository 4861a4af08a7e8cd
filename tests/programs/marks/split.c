// Two marks that split a loop 1:3 show that split, also in a recursive and an inlined function.
//
// RUN: %fresh && profcc -O2 -DMARK %s && PROFOPTS=rate=4000 ./a.out
// RUN: prof -g --format=json > profile
// RUN: expect-shares M.plain_short=20..30 M.plain_long=70..80 < profile
// RUN: expect-shares M.recursive_short=20..30 M.recursive_long=70..80 < profile
// RUN: expect-shares M.inlined_short=20..30 M.inlined_long=70..80 < profile
#include "Inputs/spin.h"

#include <prof.h>

enum { ROUNDS = 3000000, REPEATS = 10 };

volatile unsigned long sink;

__attribute__((noinline)) void plain(unsigned long state)
{
    for (int i = 0; i < REPEATS; i++) {
        MARK(plain_short);
        SPIN(state, ROUNDS);
        MARK(plain_long);
        SPIN(state, 3 * ROUNDS);
    }
    sink = state;
}

// Half of the short region comes after the inner call has passed both marks.
__attribute__((noinline)) unsigned long recursive(unsigned long state, int depth)
{
    MARK(recursive_short);
    SPIN(state, ROUNDS / 2);
    if (depth > 1)
        state = recursive(state, depth - 1);
    SPIN(state, ROUNDS / 2);
    MARK(recursive_long);
    SPIN(state, 3 * ROUNDS);
    return state;
}

__attribute__((always_inline)) static inline unsigned long inlined(unsigned long state)
{
    MARK(inlined_short);
    SPIN(state, ROUNDS);
    MARK(inlined_long);
    SPIN(state, 3 * ROUNDS);
    return state;
}

int main(void)
{
    plain(sink);
    unsigned long state = recursive(sink, REPEATS);
    for (int i = 0; i < REPEATS / 2; i++)
        state = inlined(inlined(state));
    sink = state;
    return 0;
}
