#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static inline void mix(void)
{
    for (int i = 0; i < 100000; i++)
        __asm__ volatile("");
}

__attribute__((noinline)) void leaf(int size)
{
    void *volatile block = malloc(size);
    mix();
    free(block);
}

/* 𝄞é */ __attribute__((noinline)) void outer(int rounds)
{
    for (int round = 0; round < rounds; round++) {
        leaf(100); /* é𝄞 */
        leaf(200);
    }
}

void never(void)
{
    leaf(1);
}

int main(int count, char **arguments)
{
    outer(count > 1 ? atoi(arguments[1]) : 1000);
    mix();
    usleep(30000);
    return 0;
}
