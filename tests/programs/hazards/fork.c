// Each process leaves a profile of its own work, and nothing is counted twice.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --profiles=4 --calls 'leaf=1000+2*100+10+1' --calls main=1 ./plain ./profiled family
// RUN: every-mode --profiles=9 --calls 'leaf=4*1000+8*10' ./plain ./profiled threads
// RUN: every-mode --profiles=2 --calls 'leaf=1000+10' --options=rate=20000,flush=100 ./plain ./profiled heap
// RUN: env PROFOPTS=clock=wall,rate=10000 ./profiled heap
// RUN: profcc -O2 -static %s -o static
// RUN: every-mode --modes=flat --profiles=4 --calls 'leaf=1000+2*100+10+1' ./plain ./static family
#include "scenario.h"

#include <sys/mman.h>

static void run_child(pid_t (*create)(void), long calls)
{
    pid_t child = create();
    if (child == 0) {
        call_leaf(calls);
        _exit(0);
    }
    REQUIRE(wait_for(child) == 0);
}

static void found_family(void)
{
    call_leaf(1000);
    run_child(_Fork, 100);
    pid_t child = fork();
    if (child == 0) {
        call_leaf(100);
        run_child(fork, 10);
        exit(0);
    }
    REQUIRE(wait_for(child) == 0);
    leaf();
}

static void *fork_from_thread(void *unused)
{
    call_leaf(1000);
    run_child(fork, 10);
    run_child(fork, 10);
    return unused;
}

static void fork_with_large_heap(void)
{
    size_t size = 16 << 20;
    char *heap = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(heap != MAP_FAILED);
    madvise(heap, size, MADV_NOHUGEPAGE);
    memset(heap, 1, size);
    call_leaf(1000);
    run_child(fork, 10);
}

int main(int argc, char **argv)
{
    pthread_t threads[4];
    if (SCENARIO("family"))
        found_family();
    if (SCENARIO("heap"))
        fork_with_large_heap();
    if (SCENARIO("threads")) {
        for (int index = 0; index < 4; index++)
            threads[index] = start_thread(fork_from_thread, NULL);
        for (int index = 0; index < 4; index++)
            pthread_join(threads[index], NULL);
    }
    return 0;
}
