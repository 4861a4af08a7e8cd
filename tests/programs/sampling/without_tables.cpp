// Code that was to have no unwind tables still has whole stacks. An exception or the end of a thread
// stops there as it does in the plain build.
//
// RUN: %fresh && for build in %cxx profc++; do \
// RUN:   $build -O2 -DBARE -fno-exceptions -fno-asynchronous-unwind-tables -fno-unwind-tables \
// RUN:     -c %s -o bare.o && $build -O2 %s bare.o -o a.out && ./a.out >> output || exit; done
// RUN: FileCheck %s --match-full-lines < output
// CHECK:      inner destroyed
// CHECK-NEXT: terminated
// CHECK-NEXT: inner destroyed
// CHECK-NEXT: terminated
//
// RUN: prof --format=folded | grep spin > stacks
// RUN: FileCheck %s --check-prefix=STACKS --implicit-check-not=truncated < stacks
// STACKS: main;outer;middle;spin
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <pthread.h>

extern "C" void outer(void (*function)());
extern "C" void spin();

#ifdef BARE
extern "C" __attribute__((noinline)) void middle(void (*function)())
{
    volatile char frame[200];
    function();
    frame[0] = 0;
}

void outer(void (*function)())
{
    middle(function);
    __asm__ volatile("");
}

void spin()
{
    while (clock() < CLOCKS_PER_SEC / 20)
        for (volatile int i = 0; i < 100000; i++)
            continue;
}
#else
struct Witness {
    const char *name;
    ~Witness()
    {
        printf("%s destroyed\n", name);
    }
};

static void end_thread()
{
    Witness witness = {"inner"};
    pthread_exit(nullptr);
}

static void *run_thread(void *)
{
    Witness witness = {"outer"};
    outer(end_thread);
    return nullptr;
}

int main()
{
    outer(spin);
    pthread_t thread;
    pthread_create(&thread, nullptr, run_thread, nullptr);
    pthread_join(thread, nullptr);
    std::set_terminate([] {
        puts("terminated");
        exit(0);
    });
    try {
        outer([] { throw 1; });
    } catch (int) {
        puts("caught");
    }
}
#endif
