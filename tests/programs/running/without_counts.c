// Plain objects get times without counts: linked by profcc, or with the runtime preloaded.
// REQUIRES: primary
// RUN: %fresh && export PROFOPTS=engine=perf && %cc -O2 -c %s -o plain.o
// RUN: echo 'prof -g --format=json > report && expect-calls work=null < report && expect-time work=0.02..0.06 < report && rm mon.out' > check
// RUN: profcc plain.o && ./a.out && sh check
// RUN: profcc -fuse-ld=gold plain.o && ./a.out && sh check
// RUN: profcc -static plain.o && ./a.out && sh check
// RUN: %cc plain.o && LD_PRELOAD=%install/lib/libprofrt.so ./a.out && sh check
//
// Two runtimes in one process leave one profile.
// RUN: profcc plain.o && mkdir out && PROFDIR=out LD_PRELOAD=%install/lib/libprofrt.so ./a.out
// RUN: test $(ls out | wc -l) = 1
#include "scenario.h"

APART static void work(void)
{
    SPIN(0.04);
}

int main(void)
{
    work();
    return 0;
}
