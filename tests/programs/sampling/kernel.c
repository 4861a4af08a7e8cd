// On both engines, time in the kernel goes to the function that made the call or took the fault.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && for engine in perf timer; do                                    \
// RUN:   PROFOPTS=engine=$engine ./a.out && prof --tree --format=json | expect-paths              \
// RUN:     main/compute=0.12..0.28 main/compute:total_kernel_seconds=0..0.05                      \
// RUN:     main/read_input=0.12..0.28 main/read_input:total_kernel_seconds=0.1..0.28              \
// RUN:     main/touch_pages=0.12..0.28 main/touch_pages:kernel_seconds=0.04..0.28                 \
// RUN:     '<kernel>=0..0.03' || exit 1;                                                          \
// RUN: done
#include "scenario.h"

#include <sys/mman.h>

#define FOR_A_WHILE                                                                                \
    for (double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + 0.2;                                   \
         seconds_on(CLOCK_THREAD_CPUTIME_ID) < end;)

/* Reading the CPU clock lets a busy scheduler switch between its ticks, so each turn is long. */
APART static void compute(void)
{
    SPIN_TO_TICK(0.2);
}

APART static void read_input(void)
{
    static char buffer[1 << 18];
    int source = open("/dev/urandom", O_RDONLY);
    FOR_A_WHILE
    for (int turn = 0; turn < 16; turn++)
        REQUIRE(read(source, buffer, sizeof buffer) > 0);
}

APART static void touch_pages(void)
{
    enum { SIZE = 16 << 20 };
    FOR_A_WHILE
    {
        volatile char *memory =
            mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (size_t offset = 0; offset < SIZE; offset += 4096)
            memory[offset] = 1;
        munmap((void *)memory, SIZE);
    }
}

int main(void)
{
    compute();
    read_input();
    touch_pages();
    return 0;
}
