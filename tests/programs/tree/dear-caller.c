// One caller makes 99 cheap calls and another a single dear one: the time goes to the dear one.
// Time in unprobed code that was reached by a tail call goes to the function that jumped there.
// RUN: %fresh && profcc -O2 %s && PROFOPTS=tree ./a.out
// RUN: prof --graph --format=json | %interpreter %S/Inputs/expect-dear.py

#include "../flow/Inputs/flow.h"

UNPROBED void spin(long rounds)
{
    for (volatile long round = 0; round < rounds; round++)
        WORK();
}

KEPT void work(long rounds)
{
    spin(rounds);
}

KEPT void cheap(void)
{
    for (int round = 0; round < 99; round++)
        work(1);
    WORK();
}

KEPT void dear(void)
{
    work(200000000);
    WORK();
}

int main(void)
{
    cheap();
    dear();
    return 0;
}
