/* gate FACTOR: watched() takes a tenth of about a second, times the factor. */
#include <stdlib.h>

#define WORK(name)                                                                                 \
    __attribute__((noinline)) unsigned long name(unsigned long state, long rounds)                 \
    {                                                                                              \
        while (rounds--) {                                                                         \
            state = state * 6364136223846793005UL + sizeof #name;                                  \
            __asm__ volatile("" : "+r"(state));                                                    \
        }                                                                                          \
        return state;                                                                              \
    }

WORK(watched)
WORK(rest)

int main(int argc, char **argv)
{
    long factor = strtol(argv[argc - 1], NULL, 10);
    unsigned long state = 1;
    for (int turn = 0; turn < 700; turn++) {
        long rounds = 50000 + (long)(state >> 32) % 100000;
        state = rest(watched(state, factor * rounds), 9 * rounds);
    }
    return state == 0;
}
