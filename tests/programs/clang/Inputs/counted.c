#include <prof.h>

#ifndef __PROFPASS__
#error the plugin must define its macro
#endif

static int leaf(int value)
{
    MARK(inside);
    return value + 1;
}

int main(void)
{
    return leaf(leaf(leaf(0))) != 3;
}
