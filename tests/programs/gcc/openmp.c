// A parallel region is part of its function: it adds no call, but it does find its threads.
// RUN: %fresh
// RUN: for flags in -O0 -O2 '-O2 -fPIC'; do profcc $flags -fopenmp -fchecking %s \
// RUN:   && env OMP_WAIT_POLICY=passive ./a.out && prof -g --format=json \
// RUN:   | expect-calls spread=2 work=2*1000 M.turn=2*1000 lane=64 || exit; done

#define MARK
#include <prof.h>

__attribute__((noinline)) static int work(int x)
{
    return x & 1;
}

static int lane(int x)
{
    return 2 * x;
}

static int spread(void)
{
    int sum = 0;
#pragma omp parallel for num_threads(4) reduction(+ : sum)
    for (int i = 0; i < 1000; i++) {
        MARK(turn);
        sum += work(i);
    }
    return sum;
}

int lanes[64];

int main(void)
{
#pragma omp simd
    for (int i = 0; i < 64; i++)
        lanes[i] = lane(i);
    return spread() + spread() != 1000;
}
