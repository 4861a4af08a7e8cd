/* gate TURNS FACTOR: watched() takes a tenth of the time, times the factor. 700 turns take about a
 * second. */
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
    long turns = strtol(argv[argc - 2], NULL, 10);
    long factor = strtol(argv[argc - 1], NULL, 10);
    unsigned long state = 1;
    for (int turn = 0; turn < turns; turn++) {
        long rounds = 50000 + (long)(state >> 32) % 100000;
        state = rest(watched(state, factor * rounds), 9 * rounds);
    }
    return state == 0;
}
