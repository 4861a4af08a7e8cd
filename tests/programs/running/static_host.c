// A library that a static program opens is not counted, but the program still has its profile.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -fPIC -shared -DNAME=counted %S/../hazards/Inputs/plugin.c -o counted.so
// RUN: profcc -O2 -static %s && ./a.out 2>&1 | FileCheck %s --implicit-check-not='no profile'
// RUN: prof -g --format=json | expect-calls leaf=3
// CHECK: will not be counted{{.*}}a library that a static program opens
#include "scenario.h"

#include <dlfcn.h>

int main(void)
{
    void *library = dlopen("./counted.so", RTLD_NOW);
    REQUIRE(library);
    ((void (*)(double))dlsym(library, "counted"))(0);
    call_leaf(3);
    return 0;
}
