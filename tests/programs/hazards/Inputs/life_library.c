#include <stdlib.h>

static void (*at_unload)(void);

__attribute__((noinline)) static void library_step(void)
{
    __asm__ volatile("");
}

static void take_steps(int count)
{
    while (count--)
        library_step();
}

static void at_end(void)
{
    take_steps(10);
}

__attribute__((constructor)) static void load(void)
{
    take_steps(1);
    atexit(at_end);
}

__attribute__((destructor)) static void unload(void)
{
    take_steps(100);
    at_unload();
}

void call_at_unload(void (*function)(void))
{
    at_unload = function;
}
