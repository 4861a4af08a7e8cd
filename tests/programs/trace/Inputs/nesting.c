/* nesting SEED: random calls that wrap the buffer, and Snaps among them. For each Snap it prints
 * the calls that are under way. Some calls are left by longjmp. */
#include <proftrace.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEPTH = 24, SNAPS = 6 };

static char path[DEPTH + 1];
static int snaps;
static jmp_buf *target;
static void run(int depth);

#define CALLEE(name)                                                                               \
    __attribute__((noinline)) void call_##name(int depth)                                          \
    {                                                                                              \
        path[depth] = *#name;                                                                      \
        run(depth + 1);                                                                            \
        __asm__ volatile("");                                                                      \
    }
CALLEE(a)
CALLEE(b)
CALLEE(c)

__attribute__((noinline)) void call_jumper(void)
{
    longjmp(*target, 1);
}

static void run(int depth)
{
    static void (*const callees[])(int) = {call_a, call_b, call_c};
    jmp_buf here;
    target = &here;
    if (rand() % 50 == 0 && !setjmp(here))
        call_jumper();
    if (rand() % 3000 == 0 && snaps++ < SNAPS) {
        printf("%.*s\n", depth, path);
        proftrace_snap();
    }
    while (snaps < SNAPS && depth < DEPTH && (depth < 2 || rand() % 100 < 56))
        callees[rand() % 3](depth);
}

int main(int argc, char **argv)
{
    srand((unsigned)atoi(argv[argc - 1]));
    run(0);
    return 0;
}
