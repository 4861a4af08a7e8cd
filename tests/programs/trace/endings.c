// Counts and output are complete after an exec that fails, and in the parent that daemon ends.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && export PROFTRACE='count=mt,maximal=mt,methods={leaf},output=t.trc'
// RUN: ./a.out && cat Counts.* | grep entries | diff - <(echo mt.0 2 entries)
//
// The pipe waits for the child.
// RUN: rm Counts.* t.trc && ./a.out daemon | cat
// RUN: cat Counts.* | grep -c 'mt.0 1 entries' | grep -x 2
// RUN: prof --trace t.trc - | expect-events '> leaf , < leaf'
// RUN: prof --trace t.trc.* - | expect-events '> leaf , < leaf'
#include <unistd.h>

__attribute__((noinline)) void leaf(void)
{
    __asm__ volatile("");
}

int main(int argc, char **argv)
{
    leaf();
    if (argc == 1)
        execv("./absent", argv);
    else if (daemon(1, 1) != 0)
        return 1;
    leaf();
    return 0;
}
