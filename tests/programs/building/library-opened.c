// A library that is opened, closed and opened again keeps its counts, from threads that are older
// than it too, whether or not its host is profiled.
// clang-format off
// RUN: %fresh
// RUN: profcc -O2 -shared %S/Inputs/work.c -o libwork.so
// RUN: profcc -O2 -pthread %s -o profiled
// RUN: expect-in-every-mode ./profiled visit=2*2*10 square=2*2*10 call_visit=4 -- ./libwork.so
// RUN: %cc -O2 -pthread %s -o plain
// RUN: expect-in-every-mode ./plain visit=2*2*10 square=2*2*10 -- ./libwork.so
// RUN: %cc -O2 -fPIC -shared %use_plugin %S/Inputs/work.c -o libbare.so
// RUN: expect-in-every-mode ./plain visit=2*2*10 -- ./libbare.so
// clang-format on
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

static long (*visit)(long);
static pthread_barrier_t opened;

static void *call_visit(void *unused)
{
    pthread_barrier_wait(&opened);
    for (long i = 0; i < 10; i++)
        if (visit(i) != i * i)
            abort();
    return unused;
}

int main(int argc, char **argv)
{
    pthread_barrier_init(&opened, NULL, 2);
    for (int round = 0; round < 2; round++) {
        pthread_t thread;
        pthread_create(&thread, NULL, call_visit, NULL);
        void *library = dlopen(argv[argc - 1], RTLD_NOW);
        if (!library)
            return 1;
        *(void **)&visit = dlsym(library, "visit");
        call_visit(NULL);
        pthread_join(thread, NULL);
        dlclose(library);
    }
    return 0;
}
