// Functions from a precompiled header count, whether or not that was made with the plugin. The
// collector runs after every pass, which shows up any tree that only the plugin holds on to.
// RUN: %fresh
// RUN: echo 'inline int twice(int x) { return 2 * x; }' > twice.h
// RUN: %cxx %use_plugin -O2 -x c++-header twice.h && echo '#error not precompiled' > twice.h
// RUN: %cxx %use_plugin -O2 -I. --param ggc-min-expand=0 --param ggc-min-heapsize=0 \
// RUN:   -fplugin-arg-libprofpass-probes=all %s
// RUN: ./a.out && prof -g --format=json | expect-calls _Z5twicei=7

// RUN: echo 'inline int twice(int x) { return 2 * x; }' > twice.h
// RUN: %cxx -O2 -x c++-header twice.h && echo '#error not precompiled' > twice.h
// RUN: %cxx %use_plugin -O2 -I. %s
// RUN: ./a.out && prof -g --format=json | expect-calls _Z5twicei=7

#include "twice.h"

int main()
{
    int sum = 0;
    for (int i = 0; i < 7; i++)
        sum += twice(i);
    return sum != 42;
}
