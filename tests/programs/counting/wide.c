// Counts pass 2^32. The loops end at once, since counting does not keep them from being deleted.
//
// RUN: %fresh && LEVELS='-O2,-O2 -fPIC' timeout 60 count-at-levels profcc %s -- \
// RUN:   step=5000000000000 twice='2*4294967296'
static volatile unsigned long trips = 5000000000000, full_range = 4294967296;

static unsigned long step(unsigned long value)
{
    return value + 2;
}

static void twice(void)
{
}

int main(void)
{
    unsigned long sum = 0;
    for (unsigned long i = 0, end = trips; i < end; i++)
        sum = step(sum);
    for (unsigned long i = 0, end = full_range; i < end; i++) {
        twice();
        twice();
    }
    return sum != 2 * trips;
}
