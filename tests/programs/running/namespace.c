// A library in a namespace of its own starts no second runtime, which would take the signal
// handlers of the first, and write its file.
// RUN: %fresh && profcc -O2 -shared -Wl,--no-as-needed %S/../building/Inputs/work.c -o libwork.so
// RUN: profcc -O2 %s && { ./a.out 2> errors; test $? = 143; }
// RUN: FileCheck %s < errors
// RUN: prof --format=json | expect-calls main=1 after=1
// CHECK: profpass: calls in libraries that dlmopen loaded will not be counted
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>

__attribute__((noinline)) void after(void)
{
    raise(SIGTERM);
}

int main(void)
{
    void *library = dlmopen(LM_ID_NEWLM, "./libwork.so", RTLD_NOW);
    long (*visit)(long) = (long (*)(long))dlsym(library, "visit");
    if (visit(3) != 9)
        return EXIT_FAILURE;
    after();
    return EXIT_FAILURE;
}
