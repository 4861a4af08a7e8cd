/* `work N` calls outer N times. Each calls heavy once and light three times, and allocates 100
 * bytes. */
#include <stdlib.h>

static volatile unsigned sink;
static void *volatile block;

__attribute__((noinline)) void light(void)
{
    for (int i = 0; i < 20000; i++)
        sink += i;
}

__attribute__((noinline)) void heavy(void)
{
    for (int i = 0; i < 600000; i++)
        sink += i;
}

__attribute__((noinline)) void outer(void)
{
    heavy();
    for (int i = 0; i < 3; i++)
        light();
    block = malloc(100);
}

int main(int argc, char **argv)
{
    for (int left = argc > 1 ? atoi(argv[1]) : 0; left > 0; left--)
        outer();
    return 0;
}
