// flush= goes on after the thread that brought the runtime in has ended.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o host
// RUN: profcc -O2 -fPIC -shared -DNAME=counted %S/../hazards/Inputs/plugin.c -o counted.so
// RUN: PROFOPTS=flush=0.005 ./host
#include "scenario.h"

#include <dlfcn.h>

static void *load(void *unused)
{
    REQUIRE(dlopen("./counted.so", RTLD_NOW));
    return unused;
}

int main(void)
{
    run_thread(load, NULL);
    unlink("mon.out");
    alarm(120);
    while (access("mon.out", F_OK) != 0)
        usleep(1000);
    return 0;
}
