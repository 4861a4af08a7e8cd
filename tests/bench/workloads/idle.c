/* A pool with no work: `idle THREADS SECONDS`. Link with -pthread. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t work_arrives = PTHREAD_COND_INITIALIZER;

static void *wait_for_work(void *unused)
{
    pthread_mutex_lock(&mutex);
    while (pthread_cond_wait(&work_arrives, &mutex) == 0)
        continue;
    return unused;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    pthread_t thread;
    for (int count = atoi(argv[1]); count > 0; count--)
        if (pthread_create(&thread, NULL, wait_for_work, NULL))
            return 1;
    return (int)sleep((unsigned)atoi(argv[2]));
}
