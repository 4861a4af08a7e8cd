/* A large call tree: `branches DEPTH` makes one in which each call has ten different callees, so
 * it has 10 + 100 + ... + 10^DEPTH nodes below main. */
#include <stdlib.h>

#define EACH_BRANCH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

#define DECLARE(number) __attribute__((noinline)) void branch##number(int depth);
EACH_BRANCH(DECLARE)

#define NAME(number) branch##number,
static void (*const volatile branches[])(int) = {EACH_BRANCH(NAME)};

#define CALL_BRANCHES(depth)                                                                       \
    for (int i = 0; (depth) > 0 && i < 10; i++)                                                    \
    branches[i](-1 + (depth))

#define DEFINE(number)                                                                             \
    void branch##number(int depth)                                                                 \
    {                                                                                              \
        CALL_BRANCHES(depth);                                                                      \
        __asm__ volatile("");                                                                      \
    }
EACH_BRANCH(DEFINE)

int main(int argc, char **argv)
{
    int depth = argc == 2 ? atoi(argv[1]) : 0;
    CALL_BRANCHES(depth);
    return 0;
}
