// Memory stays bounded however many threads come and go, threads cost no descriptors, and the
// smallest stacks will do. `--param threads=10000` runs it at full size.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --calls 'leaf=3*%threads' ./plain ./profiled short %threads
// RUN: every-mode --calls 'leaf=3*%crowd' ./plain ./profiled crowd %crowd
// RUN: every-mode --calls 'leaf=3*3' ./plain ./profiled small 0
// RUN: profcc -O2 -fPIC %s -o displaced
// RUN: every-mode --modes=flat --calls 'leaf=3*%threads' ./plain ./displaced short %threads
#include "scenario.h"

#include <limits.h>
#include <threads.h>

static pthread_barrier_t all_started;

static void *work(void *barrier)
{
    call_leaf(3);
    for (int turn = 0; barrier && turn < 2; turn++)
        pthread_barrier_wait(barrier);
    return NULL;
}

static void *work_longer(void *unused)
{
    SPIN(0.01);
    return work(unused);
}

static int work_as_standard_thread(void *unused)
{
    work(unused);
    return -5;
}

static void come_and_go(int count)
{
    long settled = 0;
    for (int index = 0; index < count; index++) {
        if (index == count / 2)
            settled = status_number("VmSize:", 10);
        run_thread(work, NULL);
    }
    printf("grew by more than 512 KiB: %d\n", status_number("VmSize:", 10) - settled > 512);
}

static void crowd(int count)
{
    pthread_t *threads = calloc(count, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_barrier_init(&all_started, NULL, count + 1);
    for (int index = 0; index < count; index++)
        REQUIRE(pthread_create(&threads[index], &attributes, work, &all_started) == 0);
    pthread_barrier_wait(&all_started);
    int left = 0;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}) == 0);
    while (dup(0) >= 0)
        left++;
    close_range(3, ~0U, 0);
    printf("descriptors left: %d\n", left);
    pthread_barrier_wait(&all_started);
    for (int index = 0; index < count; index++)
        pthread_join(threads[index], NULL);
}

static void use_small_stacks(void)
{
    static _Alignas(4096) char stack[16384];
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN) == 0);
    REQUIRE(pthread_create(&thread, &attributes, work_longer, NULL) == 0);
    pthread_join(thread, NULL);
    REQUIRE(pthread_attr_setstack(&attributes, stack, sizeof stack) == 0);
    REQUIRE(pthread_create(&thread, &attributes, work_longer, NULL) == 0);
    pthread_join(thread, NULL);
    thrd_t standard;
    int result = 0;
    REQUIRE(thrd_create(&standard, work_as_standard_thread, NULL) == thrd_success);
    REQUIRE(thrd_join(standard, &result) == thrd_success && result == -5);
}

int main(int argc, char **argv)
{
    if (SCENARIO("short"))
        come_and_go(atoi(argv[2]));
    if (SCENARIO("crowd"))
        crowd(atoi(argv[2]));
    if (SCENARIO("small"))
        use_small_stacks();
    return 0;
}
