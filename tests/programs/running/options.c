// A mistake in PROFOPTS gets one message, and the program runs with the defaults.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 %s
// RUN: PROFOPTS='paused,rate=fast' ./a.out 2>&1 | FileCheck %s
// RUN: prof -g --format=json | expect-calls leaf=3
// CHECK: profpass: PROFOPTS: cannot use "rate=fast": expected rate=HZ, a whole number from 0 to 100000; running with the defaults
// CHECK-NEXT: ran
//
// RUN: PROFOPTS="$(printf 'tr\033ee')" ./a.out 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: cannot use "tr?ee": expected rate=HZ, clock=cpu|wall, {{.*}} or signal=NAME;
//
// RUN: PROFOPTS=' Rate = 250 ,, engine=TIMER' ./a.out 2> errors && test ! -s errors
// RUN: prof -s 2>&1 | FileCheck %s --check-prefix=TAKEN
// TAKEN: engine timer
// TAKEN: 250 Hz asked
#include "scenario.h"

int main(void)
{
    call_leaf(3);
    puts("ran");
    return 0;
}
