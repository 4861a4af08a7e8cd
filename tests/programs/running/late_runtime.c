// A plain program loads an instrumented library when its threads exist already. They are found, their
// counts are exact, and the hooks reach the program.
// RUN: %fresh && %cc -O2 %s -o host -Wl,-z,now && %cc -O2 %s -o lazy -Wl,-z,lazy
// RUN: profcc -O2 -fPIC -shared -DNAME=counted %S/../hazards/Inputs/plugin.c -o counted.so
// RUN: ./host && prof --format=json host | expect-calls 'counted=4*2000+1'
// RUN: ./lazy && prof --format=json lazy | expect-calls 'counted=4*2000+1'
#include "scenario.h"

#include <dlfcn.h>

static pthread_barrier_t turn;
static void (*counted)(double);

static void *work(void *stays)
{
    pthread_barrier_wait(&turn);
    for (int call = 0; call < 2000; call++)
        counted(0);
    pthread_barrier_wait(&turn);
    while (stays)
        pause();
    return NULL;
}

static void *load(void)
{
    void *library = dlopen("./counted.so", RTLD_NOW);
    REQUIRE(library);
    counted = (void (*)(double))dlsym(library, "counted");
    return library;
}

int main(void)
{
    pthread_t threads[4];
    pthread_barrier_init(&turn, NULL, 5);
    for (int index = 0; index < 4; index++)
        threads[index] = start_thread(work, index ? &turn : NULL);
    void *library = load();
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    pthread_join(threads[0], NULL);
    dlclose(library);
    load();
    counted(0);
    REQUIRE(signal(SIGTERM, SIG_DFL) == SIG_DFL);
    _exit(0);
}
