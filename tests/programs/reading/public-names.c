// libc's functions have the names by which a program calls them.
// RUN: %fresh && for flags in '' -static; do profcc -O2 -D_FORTIFY_SOURCE=2 $flags %s && ./a.out && \
// RUN:   for name in strtoul snprintf sscanf; do prof --root=main/$name > /dev/null; done; done
// RUN: prof --root=main/memchr > /dev/null && prof -g > table && not grep -E '__GI_|_avx|_sse|_evex' table
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REPEAT(work)                                                                               \
    for (clock_t end = clock() + CLOCKS_PER_SEC / 20; clock() < end;)                              \
        for (int round = 0; round < 1000; round++)                                                 \
    sink = (unsigned long)(work)

static volatile unsigned long sink;
static volatile size_t size = 4000;
static char *volatile digits = "123456789012";
static char text[4096];

int main(void)
{
    int number;
    REPEAT(strtoul(digits, NULL, 10));
    REPEAT(memchr(text, 1, size));
    REPEAT(snprintf(text, size, "%d", round));
    REPEAT(sscanf(digits, "%5d", &number));
    return 0;
}
