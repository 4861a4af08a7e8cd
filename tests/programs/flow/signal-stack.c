// A handler goes under what it interrupted, whether its stack lies above or below, and whether it
// returns or jumps out.
// RUN: %fresh && check-flow %s -O2
// CALLS: handler=2*2*5 inner=2*2*5
// TREE: main=1 ^attempt=2*2*5 ^victim=2*2*5 ^handler=2*2*5 ^inner=2*2*5
// TREE: main/attempt/victim/after=2*5 main/attempt/after=2*2*5
// TRACE: likewise

#include "Inputs/flow.h"

#include <setjmp.h>
#include <signal.h>
#include <stddef.h>

enum { STACK_SIZE = 64 << 10 };

static sigjmp_buf target;
static volatile int jumps;

KEPT void inner(void)
{
    if (jumps)
        siglongjmp(target, 1);
}

KEPT void handler(int signal)
{
    inner();
    WORK();
}

KEPT void after(void)
{
    WORK();
}

KEPT void victim(void)
{
    raise(SIGUSR1);
    after();
    WORK();
}

KEPT void attempt(void)
{
    if (!sigsetjmp(target, 1))
        victim();
    after();
    WORK();
}

int main(void)
{
    static char below[STACK_SIZE];
    char above[STACK_SIZE];
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
    for (int round = 0; round < 2 * 2 * 5; round++) {
        sigaltstack(&(stack_t){.ss_sp = round / 10 ? below : above, .ss_size = STACK_SIZE}, NULL);
        jumps = round % 2;
        attempt();
    }
    return 0;
}
