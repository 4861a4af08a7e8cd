// The wall clock also shows where a thread waits; the CPU clock does not.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: PROFOPTS=clock=wall ./a.out && prof -g --format=json | expect-time wait_here=0.05..1000
// RUN: PROFOPTS=clock=cpu ./a.out && prof -g --format=json | expect-time wait_here=0..0.02
#include "scenario.h"

#include <sys/syscall.h>

APART static void wait_here(void)
{
    struct timespec left = {.tv_nsec = 100000000};
    for (long result = -EINTR; result == -EINTR;)
        __asm__ volatile("syscall"
                         : "=a"(result)
                         : "a"((long)SYS_nanosleep), "D"(&left), "S"(&left)
                         : "rcx", "r11", "memory");
}

int main(void)
{
    wait_here();
    return 0;
}
