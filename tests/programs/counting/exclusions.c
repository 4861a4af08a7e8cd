// Excluded functions are left alone, while what they call or inline still counts. The C library's
// inline wrappers are not counted at any level.
//
// RUN: %fresh && LEVELS='-O0,-O2 -D_FORTIFY_SOURCE=2' count-at-levels \
// RUN:   profcc --prof-exclude='skip_*' %s -- \
// RUN:   main=1 counted=2 by_attribute=0 skip_by_option=0 bare=0 memcpy=0 atoi=0
#include <stdlib.h>
#include <string.h>

static int counted(int value)
{
    return value + 1;
}

__attribute__((no_instrument_function, noinline)) int by_attribute(int value)
{
    return counted(value);
}

__attribute__((noinline)) int skip_by_option(int value)
{
    return counted(value);
}

__attribute__((naked, noinline)) int bare(void)
{
    __asm__("movl $5, %eax\n\tret");
}

int main(int argc, char **argv)
{
    (void)argv;
    char digits[4] = "";
    memcpy(digits, "7", (size_t)argc);
    return by_attribute(atoi(digits)) + skip_by_option(bare()) != 14;
}
