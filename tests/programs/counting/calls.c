// Calls count the same whether they are inlined, turned into loops, folded or combined.
//
// RUN: %fresh && LEVELS='-O0,-O1,-O2,-Os,-O3 -fPIC,-O2 -fno-pie -no-pie' count-at-levels \
// RUN:   profcc %s -- main=1 empty=3 folded=2 factorial=10 fibonacci=177 even=6 odd=5 \
// RUN:   by_pointer=4 declared_const=3 declared_pure=3 forced=2 never=0 c99_inline=2 \
// RUN:   before_exit=1 after_exit=0
#include <stdlib.h>

static volatile int ten = 10;
int table[2] = {1, 2};

static void empty(void)
{
}

static int folded(int value)
{
    return value + 1;
}

static int factorial(int n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}

static int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static int odd(int n);

static int even(int n)
{
    return n == 0 ? 1 : odd(n - 1);
}

static int odd(int n)
{
    return n == 0 ? 0 : even(n - 1);
}

static void by_pointer(void)
{
}

__attribute__((const, noinline)) int declared_const(int value)
{
    return value * 3;
}

__attribute__((pure, noinline)) int declared_pure(int index)
{
    return table[index];
}

__attribute__((always_inline)) static inline int forced(int value)
{
    return value ^ 1;
}

inline int c99_inline(int value)
{
    return value - 1;
}
extern int c99_inline(int value);

void never(void)
{
}

static void before_exit(void)
{
}

static void after_exit(void)
{
}

__attribute__((noinline)) void finish(int status)
{
    if (ten)
        exit(status);
}

int main(void)
{
    empty();
    empty();
    empty();
    void (*volatile pointer)(void) = by_pointer;
    for (int i = 0; i < 4; i++)
        pointer();

    int n = ten;
    int sum = folded(folded(1)) + factorial(n) + fibonacci(n) + even(n);
    for (int i = 0; i < 3; i++)
        sum += declared_const(n) + declared_pure(1);
    sum += forced(forced(n)) + c99_inline(c99_inline(n));
    before_exit();
    finish(sum != 3 + 3628800 + 55 + 1 + 3 * 32 + 10 + 8);
    after_exit();
    return 1;
}
