// Samples, snapshots and flushes that arrive inside dlopen, throw, malloc, backtrace or fork cause
// no deadlock.
// RUN: %fresh && %cxx -O2 %s -o plain && profc++ -O2 %s -o profiled
// RUN: profcc -O2 -fPIC -shared -DNAME=counted %S/Inputs/plugin.c -o counted.so
// RUN: %cc -O2 -fPIC -shared -DNAME=bare %S/Inputs/plugin.c -o bare.so
// RUN: every-mode --options=rate=20000,flush=0.002,signal=WINCH --calls counted=40 --calls '_ZL4leafv=2*200' ./plain ./profiled
#include "scenario.h"

#include <dlfcn.h>
#include <execinfo.h>

static pthread_barrier_t finished;

static void use_library(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_NOW);
    REQUIRE(library);
    reinterpret_cast<void (*)(double)>(dlsym(library, name))(0);
    dlclose(library);
}

static void *load(void *)
{
    for (int turn = 0; turn < 40; turn++) {
        use_library("./counted.so", "counted");
        use_library("./bare.so", "bare");
    }
    pthread_barrier_wait(&finished);
    return nullptr;
}

static void *churn(void *)
{
    for (int turn = 0; turn < 200; turn++) {
        void *frames[8];
        try {
            leaf();
            throw backtrace(frames, 8);
        } catch (int depth) {
            REQUIRE(depth > 1);
        }
        for (size_t size = 2000; size < 100000; size *= 2) {
            void *volatile block = malloc(size);
            free(block);
        }
    }
    pthread_barrier_wait(&finished);
    return nullptr;
}

int main()
{
    setenv("PROFDIR", "", 1); // for the runtime that counted.so brings into the plain build
    unsetenv("PROFOPTS");
    unsetenv("PROFTRACE");
    pthread_barrier_init(&finished, nullptr, 4);
    pthread_t threads[] = {start_thread(load, nullptr), start_thread(churn, nullptr),
                           start_thread(churn, nullptr)};
    for (int turn = 0; turn < 6; turn++) {
        pthread_kill(threads[turn % 3], SIGWINCH);
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        REQUIRE(wait_for(child) == 0);
    }
    pthread_barrier_wait(&finished);
    for (pthread_t thread : threads)
        pthread_join(thread, nullptr);
}
