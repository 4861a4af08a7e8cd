// A library that is loaded where another was keeps its own names and counts, even if the two files
// and their functions have the same names.
// RUN: %fresh && mkdir a b
// RUN: profcc -shared -fPIC -DLIBRARY=apple %s -o a/plugin.so
// RUN: profcc -shared -fPIC -DLIBRARY=berry %s -o b/plugin.so
// RUN: profcc %s -ldl && ./a.out
// RUN: prof -g -c --format=csv | FileCheck %s

// CHECK-DAG: {{^}}berry,0.{{[0-9]*[1-9][0-9]*}},5,{{.*}}/b/plugin.so
// CHECK-DAG: {{^}}run,{{[0-9.]+}},5,{{.*}}/b/plugin.so
// CHECK-DAG: {{^}}apple,0.{{[0-9]*[1-9][0-9]*}},3,{{.*}}/a/plugin.so
// CHECK-DAG: {{^}}run,{{[0-9.]+}},3,{{.*}}/a/plugin.so

#include <dlfcn.h>
#include <time.h>

#ifdef LIBRARY

void LIBRARY(void)
{
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 100;)
        for (volatile int i = 0; i < 100000; i++)
            continue;
}

void run(void)
{
    LIBRARY();
}

#else

static void use(const char *path, int times)
{
    void *library = dlopen(path, RTLD_NOW);
    void (*run)(void) = (void (*)(void))dlsym(library, "run");
    while (times--)
        run();
    dlclose(library);
}

int main(void)
{
    use("a/plugin.so", 3);
    use("b/plugin.so", 5);
    return 0;
}

#endif
