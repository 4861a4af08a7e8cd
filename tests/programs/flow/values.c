// Arguments, results and errno cross the probes of a thread's first call, of a node's first call
// and of later ones. GCC also keeps values in registers that it knows a callee to leave alone.
// RUN: %fresh && check-flow %s -O2 -pthread
// RUN: check-flow %s -O2 -pthread -march=native --prof-probes=all
// CALLS: doubles=2*2 vectors=2*2 records=2*2 variadic=2*2 extended=2*2 wide=2*2 fails=2*2
// TREE: --some main/run_twice/run_case/doubles=2 run_twice/run_case/doubles=2 ^^vectors=2
// TREE: ^^records=2 ^^variadic=2 ^^extended=2 ^^wide=2 ^^fails=2

#include "Inputs/flow.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __AVX__
typedef float vector __attribute__((vector_size(32)));
#else
typedef float vector __attribute__((vector_size(16)));
#endif
enum { LANES = sizeof(vector) / sizeof(float), CASES = 7 };

struct record {
    long fields[5];
};

KEPT double doubles(double a, double b, double c, double d, double e, double f, double g, double h)
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h;
}

KEPT vector vectors(vector left, vector right)
{
    return left * right + left;
}

KEPT struct record records(struct record record, long a, long b, long c, long d, long e, long f)
{
    record.fields[4] += a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
    return record;
}

KEPT double variadic(int count, ...)
{
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--)
        sum = 2 * sum + va_arg(list, double);
    va_end(list);
    return sum;
}

KEPT long double extended(long double value)
{
    return value / 3;
}

KEPT unsigned __int128 wide(unsigned __int128 value)
{
    return value * value;
}

KEPT int fails(void)
{
    int before = errno;
    errno = ERANGE;
    return before;
}

__attribute__((noinline)) static long thrifty(long value)
{
    WORK();
    return value + 1;
}

UNPROBED void run_case(long number)
{
    vector lanes = {1, 2, 3};
    lanes[LANES - 1] = 9;
    errno = EDOM;
    if (number == 0)
        printf("%f\n", doubles(1, 2, 3, 4, 5, 6, 7, 8));
    if (number == 1)
        printf("%f\n", vectors(lanes, lanes)[LANES - 1]);
    if (number == 2)
        printf("%ld\n", records((struct record){{1, 2, 3, 4, 5}}, 1, 2, 3, 4, 5, 6).fields[4]);
    if (number == 3)
        printf("%f\n", variadic(3, 1.5, 2.5, 3.5));
    if (number == 4)
        printf("%.19Lf\n", extended(1));
    if (number == 5)
        printf("%lu\n", (unsigned long)(wide(0xfedcba9876543210) >> 64));
    if (number == 6) {
        int before = fails();
        printf("%d %d\n", before, errno);
    }
}

UNPROBED void *run_twice(void *number)
{
    run_case((long)number);
    run_case((long)number);
    return NULL;
}

/* GCC jumps through the red zone here. */
KEPT long jumps_through_stack(long value)
{
    long (*volatile callee)(long) = labs;
    return callee(value);
}

KEPT long keeps_registers(long a, long b, long c, long d, long e, long f)
{
    for (int round = 0; round < 3; round++)
        a = thrifty(a) * b + c * (d += e) + (f ^= a);
    return a + d + f;
}

int main(void)
{
    for (long number = 0; number < CASES; number++) {
        pthread_t thread;
        pthread_create(&thread, NULL, run_twice, (void *)number);
        pthread_join(thread, NULL);
        run_twice((void *)number);
    }
    printf("%ld\n", keeps_registers(1, 2, 3, 4, 5, jumps_through_stack(-6)));
    return 0;
}
