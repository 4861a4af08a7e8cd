// Inlined lambdas keep their own time, also within each other and on one line.
// RUN: %fresh && for flags in -O2 '-O2 -g' '-O2 -flto'; do profc++ $flags %s && ./a.out && \
// RUN:   prof -g --format=json | jq -e '[.rows[] | select(.name | test("^_ZZ.*clEv$")) | \
// RUN:     select(.calls == 1 and .seconds > 0.015)] | length == 4' && \
// RUN:   prof --tree > tree && not grep 'lambda()' tree || exit; done
#include <time.h>

#define SPIN                                                                                       \
    for (clock_t end = clock() + CLOCKS_PER_SEC / 20; clock() < end;)                              \
        for (int round = 0; round < 100000; round++)                                               \
    sink = round + __COUNTER__

static volatile int sink;

template <class Work> __attribute__((always_inline)) inline void run(Work work)
{
    work();
}

int main()
{
    run([] {
        run([] { SPIN; });
        SPIN;
    });
    run([] { SPIN; }), run([] { SPIN; });
}
