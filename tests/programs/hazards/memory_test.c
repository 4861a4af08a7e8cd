// A crash handler tests the machine by writing over every anonymous mapping and restoring it, as
// Redis's does. It finds no fault, comes to its end, and leaves a profile.
// RUN: %fresh && %cc -O2 %s -o bare && profcc -O2 %s -o profiled
// The plain build dies if it is preempted while its restartable sequence is garbage, so it has none.
// RUN: printf '#!/bin/sh\nGLIBC_TUNABLES=glibc.pthread.rseq=0 exec ./bare\n' > plain && chmod +x plain
// RUN: ./plain > output; grep -x '0 words differed' output
// RUN: every-mode --status=SIGSEGV --calls leaf=1000 ./plain ./profiled
// RUN: %cc -O2 -fPIC %use_plugin %s -o loaded
// RUN: every-mode --modes=flat --status=SIGSEGV --calls leaf=1000 ./plain ./loaded
#include "scenario.h"

enum { WORD_COUNT = 512, MAPPING_LIMIT = 64, PASS_COUNT = 300 };

APART static void fill(volatile unsigned long *words, unsigned long value)
{
    for (int index = 0; index < WORD_COUNT; index++)
        words[index] = value;
}

APART static int count_others(const volatile unsigned long *words, unsigned long value)
{
    int count = 0;
    for (int index = 0; index < WORD_COUNT; index++)
        count += words[index] != value;
    return count;
}

static int test_page(volatile unsigned long *words)
{
    volatile unsigned long saved[WORD_COUNT];
    int count = 0;
    for (int index = 0; index < WORD_COUNT; index++)
        saved[index] = words[index];
    for (unsigned long pass = 1; pass <= PASS_COUNT; pass++) {
        fill(words, ~pass);
        count += count_others(words, ~pass);
    }
    for (int index = 0; index < WORD_COUNT; index++)
        words[index] = saved[index];
    return count;
}

static void report(int number)
{
    unsigned long starts[MAPPING_LIMIT], ends[MAPPING_LIMIT];
    int mappings = 0;
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    while (mappings < MAPPING_LIMIT && fgets(line, sizeof line, maps))
        if (strstr(line, " rw-p ") && strstr(line, " 00:00 ") && !strstr(line, "[stack]"))
            mappings += sscanf(line, "%lx-%lx", &starts[mappings], &ends[mappings]) == 2;
    REQUIRE(mappings > 0);
    int count = 0;
    while (mappings--)
        for (unsigned long page = starts[mappings]; page < ends[mappings]; page += 8 * WORD_COUNT)
            count += test_page((unsigned long *)page);
    dprintf(1, "%d words differed\n", count);
    signal(number, SIG_DFL);
    raise(number);
}

int main(int argc, char **argv)
{
    signal(SIGSEGV, report);
    call_leaf(1000);
    return *(volatile int *)(long)argc + !argv;
}
