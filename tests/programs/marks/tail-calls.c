// Marks and source probes leave tail calls as they are: these would need far more stack than this.
//
// RUN: %fresh && ulimit -s 512 && LEVELS='-O2,-O2 -fPIC --prof-probes=all' count-at-levels \
// RUN:   profcc -DMARK %s -- ping=500001 pong=500000 M.pinged=500001 M.ponged=500000 \
// RUN:   down=1000001 M.descended=1000000
#include <prof.h>

__attribute__((noinline)) static long pong(long left, long sum);

__attribute__((noinline)) static long ping(long left, long sum)
{
    MARK(pinged);
    if (left == 0)
        return sum;
    return pong(left - 1, sum + 1);
}

static long pong(long left, long sum)
{
    MARK(ponged);
    return ping(left - 1, sum + 2);
}

static void down(long left)
{
    if (left == 0)
        return;
    MARK(descended);
    down(left - 1);
}

int main(void)
{
    volatile long million = 1000000;
    down(million);
    return ping(million, 0) != 1500000;
}
