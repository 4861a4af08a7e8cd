#include <time.h>

static volatile unsigned sink;

__attribute__((noinline)) static void spin(void)
{
    for (int i = 0; i < 200000; i++)
        sink = sink + 1;
}

__attribute__((noinline)) void once(void)
{
    sink = 0;
}

int main(void)
{
    once();
    while (clock() < CLOCKS_PER_SEC / 20)
        spin();
    return 0;
}
