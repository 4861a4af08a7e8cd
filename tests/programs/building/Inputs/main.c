/* Calls visit 10 times, twin_a 3 times and twin_b 4 times, and square 5 times by itself. */
#include "work.h"

#include <stdio.h>

int main(void)
{
    long sum = 0;
    for (long i = 0; i < 10; i++)
        sum += visit(i);
    for (long i = 0; i < 3; i++)
        sum += twin_a(i);
    for (long i = 0; i < 4; i++)
        sum += twin_b(i);
    for (long i = 0; i < 5; i++)
        sum += square(i);
    printf("%ld\n", sum);
    return sum != 285 + 3 + 6 + 30;
}
