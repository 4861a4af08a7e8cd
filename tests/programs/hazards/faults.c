// Each system call of the runtime fails in turn, and then each together with all after it. That
// covers allocation, which is mmap. The program never notices, and an earlier profile is either
// intact or replaced by a whole one.
// `--param faults=flat,tree,alloc,trace` tries the other modes too.
// REQUIRES: primary
// RUN: %fresh && %cc -O2 %s -o plain && %cc -O2 -c %S/Inputs/failing_calls.c
// RUN: profcc -O2 %s failing_calls.o -Wl,--wrap=prof_system_call -o profiled
// RUN: profcc -O2 -fPIC -shared -DNAME=counted %S/Inputs/plugin.c -o counted.so
// RUN: %interpreter %S/Inputs/fail_in_turn.py %faults ./plain ./profiled
#include "scenario.h"

#include <dlfcn.h>

static void *work(void *library)
{
    void *volatile block = malloc(100);
    call_leaf(10);
    ((void (*)(double))dlsym(library, "counted"))(0);
    free(block);
    return NULL;
}

int main(void)
{
    errno = EDOM;
    call_leaf(100);
    printf("errno %d\n", errno);
    void *library = dlopen("./counted.so", RTLD_NOW);
    REQUIRE(library);
    run_thread(work, library);
    dlclose(library);
    puts("done");
    return 7;
}
