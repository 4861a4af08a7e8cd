/* Built with profcc -O0, and run with PROFOPTS=alloc,clock=wall and
 * PROFTRACE='minimal=mt,methods={*},output=version2.trc'. */
#define MARK
#include <prof.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

struct point {
    double x, y;
};

static struct point *kept;
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;

static void leaf(void)
{
    free(kept);
    kept = (struct point *)malloc(sizeof *kept);
}

static void *work(void *unused)
{
    pthread_mutex_lock(&guard);
    for (int turn = 0; turn < 12; turn++) {
        MARK_SCOPE(round);
        leaf();
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_mutex_lock(&guard);
    pthread_create(&thread, NULL, work, NULL);
    usleep(500000);
    pthread_mutex_unlock(&guard);
    return pthread_join(thread, NULL);
}
