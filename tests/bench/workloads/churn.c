/* What a long life costs in memory: `churn THREADS STEPS` runs THREADS threads one after another,
 * each for STEPS calls. Link with -pthread. */
#include <pthread.h>
#include <stdlib.h>

static long steps;

__attribute__((noinline)) void step(void)
{
    __asm__ volatile("");
}

static void *work(void *unused)
{
    for (long i = 0; i < steps; i++)
        step();
    return unused;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    steps = atol(argv[2]);
    for (long left = atol(argv[1]); left > 0; left--) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, work, NULL) != 0)
            return 1;
        pthread_join(thread, NULL);
    }
    return 0;
}
