// A library is found by where it was when it was loaded, though the current directory has changed
// since, and the link that led to it.
// RUN: %fresh && mkdir -p one two elsewhere && ln -s one current
// RUN: %cc -shared -fPIC -DLIBRARY=relative %s -o one/librelative.so
// RUN: %cc -shared -fPIC -DLIBRARY=linked %s -o one/liblinked.so
// RUN: %cc -shared -fPIC -DLIBRARY=other %s -o two/liblinked.so
// RUN: profcc %s -ldl && ./a.out
// RUN: cd elsewhere && prof -g -n --format=csv 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK: {{^}}linked,{{.*}}/one/liblinked.so
// CHECK: {{^}}relative,{{.*}}/one/librelative.so

#include "../hazards/Inputs/scenario.h"

#include <dlfcn.h>

#ifdef LIBRARY

void LIBRARY(void)
{
    SPIN_TO_TICK(0.03);
}

#else

int main(void)
{
    char path[4096];
    REQUIRE(getcwd(path, sizeof path - 100));
    void *relative = dlopen("one/librelative.so", RTLD_NOW);
    void *linked = dlopen(strcat(path, "/current/liblinked.so"), RTLD_NOW);
    REQUIRE(unlink("current") == 0 && symlink("two", "current") == 0 && chdir("elsewhere") == 0);
    ((void (*)(void))dlsym(relative, "relative"))();
    ((void (*)(void))dlsym(linked, "linked"))();
    return 0;
}

#endif
