// Constructors, destructors, exit handlers and thread-exit handlers are all counted, a library's
// too, however the runtime came into the process.
// RUN: %fresh && mkdir bare && %cc -O2 -fPIC -shared %S/Inputs/life_library.c -o bare/liblife.so
// RUN: %cxx -O2 %s -o plain bare/liblife.so
// RUN: profcc -O2 -fPIC -shared %S/Inputs/life_library.c -o liblife.so
// RUN: profc++ -O2 -c %s -o program.o && profc++ program.o -o profiled ./liblife.so
// RUN: echo --calls _ZL4leafv=1111111 --calls library_step=111 > counts
// RUN: every-mode $(cat counts) ./plain ./profiled
// RUN: %cxx program.o -o loaded ./liblife.so
// RUN: every-mode --modes=flat $(cat counts) ./plain ./loaded
// RUN: profcc -O2 -c %S/Inputs/life_library.c && profc++ -static program.o life_library.o -o static
// RUN: every-mode --modes=flat $(cat counts) ./plain ./static
#include "scenario.h"

extern "C" void call_at_unload(void (*function)(void));

struct Counted {
    long calls;
    ~Counted()
    {
        call_leaf(calls);
    }
};

static Counted global = {1};
static thread_local Counted local = {10};
static pthread_key_t key;

__attribute__((constructor(101))) static void first()
{
    call_leaf(100);
}

__attribute__((destructor(101))) static void last()
{
    call_leaf(1000);
}

// It asks for all four rounds.
static void end_key(void *rounds_left)
{
    call_leaf(2500);
    pthread_setspecific(key, static_cast<char *>(rounds_left) - 1);
}

static void *work(void *)
{
    pthread_setspecific(key, reinterpret_cast<void *>(4));
    return &local;
}

int main()
{
    pthread_key_create(&key, end_key);
    run_thread(work, nullptr);
    atexit([] { call_leaf(100000); });
    call_at_unload([] { call_leaf(1000000); });
}
