/* One unit of CPU time, of several scheduler ticks. It is spent in work() and what that calls. */
#include <time.h>

static volatile int is_quick;

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((noinline)) void
    work(void)
{
    for (clock_t end = clock() + CLOCKS_PER_SEC / 12; !is_quick && clock() < end;)
        for (int round = 0; round < 300000; round++)
            __asm__ volatile("");
}
