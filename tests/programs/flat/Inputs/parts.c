#include <stdio.h>
#include <stdlib.h>

static inline int tiny(int value)
{
    return value + 1;
}

__attribute__((noinline)) static int scale(int value, int factor)
{
    if (value > 1000) {
        fprintf(stderr, "%d is too large\n", value);
        abort();
    }
    return tiny(value) * factor;
}

void never(void)
{
}

int main(int count, char **arguments)
{
    return scale(count, 3) + scale(*arguments[0], 3);
}
