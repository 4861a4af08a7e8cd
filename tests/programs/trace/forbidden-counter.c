// Under PR_TSC_SIGSEGV, reading the cycle counter faults.
// REQUIRES: primary
// RUN: %fresh && ulimit -c 0 && profcc -O2 -fPIC -shared -DLIBRARY %s -o traced.so
//
// A runtime that starts under it does without the counter.
// RUN: %cc -O2 %s -o host && PROFTRACE='maximal=mt,methods={traced},output=t.trc' ./host load
// RUN: prof --trace t.trc - | expect-events '> traced , < traced'
//
// The flight recorder does not turn another signal into a fault.
// RUN: profcc -O2 %s && { ./a.out || test $? = 134; } && prof --trace Snap.*.trc - | grep 'signal 6'
//
// A trace that is under way goes on, and its times stay in order.
// RUN: PROFTRACE='maximal=mt,methods={traced},output=t.trc' ./a.out go on
// RUN: prof --trace t.trc - | expect-events '> traced , < traced , > traced , < traced'
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/prctl.h>

__attribute__((noinline)) void traced(void)
{
    __asm__ volatile("");
}

#ifndef LIBRARY
int main(int argc, char **argv)
{
    if (argc == 3)
        traced();
    if (prctl(PR_SET_TSC, PR_TSC_SIGSEGV) != 0)
        return 1;
    if (argc == 1)
        abort();
    if (argc == 3)
        traced();
    else
        ((void (*)(void))dlsym(dlopen("./traced.so", RTLD_NOW), "traced"))();
    return 0;
}
#endif
