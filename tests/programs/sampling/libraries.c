// Libraries that follow each other at one address keep their own time and counts, whether or not
// they are instrumented, and so does one that is still loaded at the end.
// RUN: %fresh && profcc -O2 %s && cp %S/../hazards/Inputs/plugin.c .
// RUN: profcc -O2 -fPIC -shared -DNAME=first plugin.c -o first.so
// RUN: profcc -O2 -fPIC -shared -DNAME=second plugin.c -o second.so
// RUN: %cc -O2 -fPIC -shared -DNAME=bare plugin.c -o bare.so
// RUN: %cc -O2 -fPIC -shared -DNAME=last plugin.c -o last.so
// RUN: PROFOPTS=engine=perf ./a.out && prof -g --format=json > report
// RUN: expect-calls first=2 second=1 bare=null last=null < report
// RUN: expect-time first=0.06..0.1 second=0.025..0.055 bare=0.025..0.055 last=0.025..0.055 < report
#include "scenario.h"

#include <dlfcn.h>

static void *use(const char *name)
{
    char path[32];
    snprintf(path, sizeof path, "./%s.so", name);
    void *library = dlopen(path, RTLD_LAZY);
    REQUIRE(library);
    ((void (*)(double))dlsym(library, name))(0.04);
    return library;
}

int main(void)
{
    dlclose(use("first"));
    dlclose(use("bare"));
    dlclose(use("second"));
    dlclose(use("first"));
    use("last");
    return 0;
}
