// Position-independent code may keep the address of its thread's counters across a call only if
// that call cannot come back on another thread. Here the first thread is gone by then.
// RUN: %fresh
// RUN: for flags in -O0 -O2 '-O2 -flto'; do profcc $flags -fPIC -fchecking -pthread %s && ./a.out \
// RUN:   && prof -g --format=json | expect-calls step=1000+1000 stays=2 leaves=1 || exit; done

// Nor need it find them again in a loop that has no such call.
// RUN: profcc -O2 -fPIC -S %s -o - | FileCheck %s
// CHECK-LABEL: fibre:
// CHECK: call {{.*}}stays
// CHECK-NOT: __prof_module
// CHECK: call {{.*}}leaves
// CHECK: __prof_module

#include <pthread.h>
#include <ucontext.h>

static ucontext_t host, guest;
static char stack[1 << 16];
static volatile int sink;

static inline void step(void)
{
    sink = 1;
}

__attribute__((noinline)) static void stays(void)
{
    sink = 2;
}

__attribute__((noinline)) static void leaves(void)
{
    swapcontext(&guest, &host);
    sink = 3;
}

static void fibre(void)
{
    stays();
    for (int i = 0; i < 1000; i++)
        step();
    leaves();
    for (int i = 0; i < 1000; i++)
        step();
    stays();
}

static void *run_guest(void *unused)
{
    swapcontext(&host, &guest);
    return unused;
}

int main(void)
{
    getcontext(&guest);
    guest.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    guest.uc_link = &host;
    makecontext(&guest, fibre, 0);
    pthread_t thread;
    pthread_create(&thread, NULL, run_guest, NULL);
    pthread_join(thread, NULL);
    run_guest(NULL);
    return 0;
}
