// A function with marks shows its arguments and result without --prof-probes.
// RUN: %fresh && profcc -O2 -DMARK %s
// RUN: PROFTRACE='print=mt,methods={add()}' ./a.out 2>&1 | expect-events '> add(2, 3) , < add = 5'
#include <prof.h>

static int add(int left, int right)
{
    MARK(sum);
    return left + right;
}

int main(void)
{
    return add(2, 3) != 5;
}
