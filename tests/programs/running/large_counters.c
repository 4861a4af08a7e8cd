// Counters that are larger than a thread's stack do not take it away, whoever supplies the stack. The
// program adds a block of counters as a plugin would, since compiling 20,000 functions is slow.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s && ./a.out && prof -g --format=json | expect-calls leaf=3
#include "scenario.h"

#include <limits.h>

enum { STACK_SIZE = 64 << 10 };

__attribute__((used)) _Thread_local long counters[20000];

__asm__(".pushsection prof_blocks, \"aR\"\n"
        ".balign 4\n"
        ".long counters@tpoff, 0, 20000, 0, 0\n"
        ".popsection");

static void *use_stack(void *unused)
{
    volatile char frame[STACK_SIZE * 3 / 4];
    for (size_t index = sizeof frame; index > 0; index -= 1024)
        frame[index - 1] = 0;
    leaf();
    return unused;
}

static void run_with(const pthread_attr_t *attributes)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, attributes, use_stack, NULL) == 0);
    pthread_join(thread, NULL);
}

int main(void)
{
    static _Alignas(4096) char stack[STACK_SIZE];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    run_with(&attributes);
    pthread_setattr_default_np(&attributes);
    run_with(NULL);
    pthread_attr_setstack(&attributes, stack, sizeof stack);
    run_with(&attributes);
    return 0;
}
