// Another tool's patch sites displace the probes. The warning says so, and its advice works.
// REQUIRES: clang
// RUN: %fresh && export PROFTRACE='print=mt,methods={leaf,absent}'
// RUN: profcc -O2 -fpatchable-function-entry=5 %s && ./a.out 2>&1 | FileCheck %s
// RUN: profcc -O2 -fxray-instrument -c %s -o xray.o && profcc xray.o && ./a.out 2>&1 | FileCheck %s
// CHECK: "leaf" matches no probed function; drop -fpatchable-function-entry and -fxray-instrument
// CHECK: "absent" matches no probed function; if it was inlined
//
// RUN: profcc -O2 -fpatchable-function-entry=5 --prof-probes=leaf %s
// RUN: PROFTRACE='print=mt,methods={leaf}' ./a.out 2>&1 | expect-events '> leaf , < leaf'
__attribute__((noinline)) void leaf(void)
{
    __asm__ volatile("");
}

int main(void)
{
    leaf();
    return 0;
}
