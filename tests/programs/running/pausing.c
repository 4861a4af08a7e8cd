// Nothing is recorded during a pause: no calls, in any thread or library, and no time.
// RUN: %fresh && profcc -O2 -fPIC -shared -DNAME=in_library %S/../hazards/Inputs/plugin.c -o library.so
// RUN: profcc -O2 %s -o linked && %cc -O2 %use_plugin -I%install/include %s -o loaded
// RUN: for program in linked loaded; do                                                           \
// RUN:   PROFOPTS=paused ./$program > bound && prof -g --format=json $program > report &&         \
// RUN:   expect-calls leaf=10+100+10000 in_library=1 main=0 idle=0 < report &&                    \
// RUN:   expect-time idle=0..0 total=0..$(cat bound) < report || exit 1;                          \
// RUN: done
// RUN: ./linked && prof -g --format=json linked | expect-calls leaf=1+100+10+100+10000 in_library=2 main=1
// RUN: profcc %workloads/empty.c -o empty && PROFOPTS=paused ./empty
// RUN: prof empty 2>&1 | grep 'nothing was recorded, as the run was paused'
#include "scenario.h"

#include <dlfcn.h>
#include <mon.h>

static const double idle_seconds = 0.05;
static pthread_barrier_t turn;

APART static void idle(void)
{
    SPIN(idle_seconds);
}

static void *across_pause(void *unused)
{
    call_leaf(100);
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    call_leaf(1000);
    return unused;
}

static void *brief(void *unused)
{
    call_leaf(100);
    return unused;
}

static void use_library(void)
{
    void *library = dlopen("./library.so", RTLD_NOW);
    ((void (*)(double))dlsym(library, "in_library"))(0);
    dlclose(library);
}

int main(void)
{
    leaf();
    run_thread(brief, NULL);
    use_library();

    moncontrol(1);
    moncontrol(1);
    call_leaf(10);
    use_library();
    pthread_barrier_init(&turn, NULL, 2);
    pthread_t thread = start_thread(across_pause, NULL);
    pthread_barrier_wait(&turn);

    moncontrol(0);
    pthread_barrier_wait(&turn);
    pthread_join(thread, NULL);
    idle();

    moncontrol(1);
    call_leaf(10000);
    moncontrol(0);
    leaf();
    printf("%f\n", seconds_on(CLOCK_PROCESS_CPUTIME_ID) - idle_seconds / 2);
    return 0;
}
