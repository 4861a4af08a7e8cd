// Events keep their names after their library has gone, and another has taken its place.
// RUN: %fresh && profcc -O1 %s -o app
// RUN: profcc -O1 -shared -fPIC -DNAME=first %s -o first.so
// RUN: profcc -O1 -shared -fPIC -DNAME=second %s -o second.so
// RUN: PROFTRACE='maximal={lib,mt,rt.6},methods={first,second}' ./app 2> errors
// RUN: not grep matches errors && rm *.so && %snap_text | FileCheck %s

// CHECK: > first
// CHECK-NEXT: lib.0 - in first
// CHECK-NEXT: < first
// CHECK-NEXT: unloaded {{.*}}first.so
// CHECK-NEXT: > second
// CHECK-NEXT: lib.1 - in second
// CHECK-NEXT: < second
// CHECK-NEXT: unloaded {{.*}}second.so
// CHECK-NEXT: > first
// CHECK-NEXT: lib.0 - in first

#include <dlfcn.h>
#include <proftrace.h>

#ifdef NAME

#define QUOTE(name) #name
#define TEXT(name) QUOTE(name)

void NAME(void)
{
    PROFTRACE(lib, 1, event, "in " TEXT(NAME));
}

#else

static void use(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_NOW);
    ((void (*)(void))dlsym(library, name))();
    dlclose(library);
}

int main(void)
{
    use("./first.so", "first");
    use("./second.so", "second");
    use("./first.so", "first");
    return proftrace_snap();
}

#endif
